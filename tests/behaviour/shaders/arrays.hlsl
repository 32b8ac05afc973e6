// dxc -T cs_6_0
#include "results.hlsli"

cbuffer Operands : register(b0) { uint two, one, count, replacement; }

static const float4 rows[3] = {float4(1, 2, 3, 4), float4(5, 6, 7, 8), float4(-8, 0.5, 0, 1e10)};
static const int integers[3] = {7, -1, 9};

[numthreads(1, 1, 1)]
void main() {
    uint2 pairs[4];
    [loop] for (uint i = 0; i < count; ++i)
        pairs[i] = uint2(i, i + 10);
    pairs[two].y = replacement;
    put4(uint4(pairs[one], pairs[2]));
    put4(rows[two]);
    put(pairs[pairs[two].x + 1].x);
    put(integers[one]);
}
