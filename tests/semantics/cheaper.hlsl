// dxc -T cs_6_0 -E table
// dxc -T cs_6_0 -E wrapping_table
// dxc -T cs_6_0 -E huge_table
// dxc -T cs_6_4 -E byte_dots
// dxc -T cs_6_0 -E minimum
#include "buffers.hlsli"

#define ROW(i) uint3(i, 100 + i, 200 + i)
#define ROWS(i) ROW(i), ROW(i + 1), ROW(i + 2), ROW(i + 3), ROW(i + 4), ROW(i + 5), ROW(i + 6), ROW(i + 7)
static const uint3 rows[40] = {ROWS(1), ROWS(9), ROWS(17), ROWS(25), ROWS(33)};

[numthreads(1, 1, 1)] void table() {
    uint4 index = source.Load4(0) & 0xffffff;
    results.Store4(0, uint4(rows[index.x].x, rows[index.y].z, rows[index.z].y, rows[index.w].z));
}

#define TEN(i) i, i + 1, i + 2, i + 3, i + 4, i + 5, i + 6, i + 7, i + 8, i + 9
#define THIRTY(i) TEN(i), TEN(i + 10), TEN(i + 20)
#define NINETY(i) THIRTY(i), THIRTY(i + 30), THIRTY(i + 60)
static const uint short_list[120] = {NINETY(100), THIRTY(190)};
static const uint long_list[570] = {NINETY(100), NINETY(190), NINETY(280), NINETY(370), NINETY(460), NINETY(550), THIRTY(640)};

[numthreads(1, 1, 1)] void wrapping_table() {
    uint4 row = source.Load4(0) * 3;
    results.Store4(0, uint4(short_list[row.x], short_list[row.y + 2], short_list[row.z + 1], short_list[row.w]));
}

[numthreads(1, 1, 1)] void huge_table() {
    uint4 row = source.Load4(0) * 3;
    results.Store4(0, uint4(long_list[row.x], long_list[row.y + 2], long_list[row.z + 1], long_list[row.w]));
}

[numthreads(1, 1, 1)] void byte_dots() {
    uint4 a = source.Load4(0);
    results.Store4(0, uint4(dot4add_u8packed(a.x, a.x, 1), dot4add_i8packed(a.x, a.x, 1),
                            dot4add_i8packed(a.y, a.y, 0), dot4add_i8packed(a.y, a.z, a.w)));
}

[numthreads(1, 1, 1)] void minimum() {
    min16float a = min16float(asfloat(source.Load(0))), b = a * a + a, c = b * b - a, d = c * a + b;
    results.Store(0, asuint(float(d * a - c)));
}
