// dxc -T cs_6_2 -enable-16bit-types
#include "results.hlsli"

struct Entry {
    uint list[3];
    uint16_t narrow;
    double wide;
};

cbuffer Operands : register(b0) { uint one, two, zero, forty; }

static const uint grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
static const double doubles[2] = {8, 0.25};
static const half halves[3] = {1, 2, -1.5};
static uint changing[3] = {3, 4, 5};
groupshared Entry entries[2];

[numthreads(1, 1, 1)]
void main() {
    changing[one] += forty;
    put(grid[one][two]); put(changing[zero + 1]);

    float3x3 numbers = 1;
    numbers[two][one] = forty;
    put(float(doubles[one])); put(float(halves[two])); put(2 * numbers[zero + 2][one]);

    bool flags[3] = {false, false, false};
    flags[two] = forty > one;
    put(flags[zero + 2]); put(flags[one]);

    entries[one].list[two] = forty + 1;
    entries[one].narrow = uint16_t(forty);
    entries[one].wide = forty;
    GroupMemoryBarrierWithGroupSync();
    put(entries[1].list[2]); put(uint(entries[1].narrow)); put(float(entries[zero + 1].wide));
}
