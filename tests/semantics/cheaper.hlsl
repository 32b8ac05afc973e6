// dxc -T cs_6_0 -E table
// dxc -T cs_6_4 -E byte_dots
// dxc -T cs_6_0 -E minimum
#include "buffers.hlsli"

#define ROW(i) uint3(i, 100 + i, 200 + i)
#define ROWS(i) ROW(i), ROW(i + 1), ROW(i + 2), ROW(i + 3), ROW(i + 4), ROW(i + 5), ROW(i + 6), ROW(i + 7)
static const uint3 rows[40] = {ROWS(1), ROWS(9), ROWS(17), ROWS(25), ROWS(33)};

[numthreads(1, 1, 1)] void table() {
    uint4 index = source.Load4(0);
    results.Store4(0, uint4(rows[index.x].x, rows[index.y].z, rows[index.z].y, rows[index.w].z));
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
