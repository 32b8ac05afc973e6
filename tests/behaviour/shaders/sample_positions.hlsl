// dxc -T cs_6_0
#include "results.hlsli"
#include "shapes.hlsli"

cbuffer Operands : register(b0) { int3 samples; }

[numthreads(1, 1, 1)]
void main() {
    [unroll] for (uint i = 0; i < 3; ++i) {
        float2 position = multisampled.GetSamplePosition(samples[i]);
        put(position.x); put(position.y);
    }
}
