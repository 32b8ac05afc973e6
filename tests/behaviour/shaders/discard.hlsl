// dxc -T ps_6_0
#include "varyings.hlsli"

cbuffer Operands : register(b0) { uint four; }
RWByteAddressBuffer marks : register(u1);
RWTexture2D<uint> image : register(u2);
RWStructuredBuffer<uint> counted : register(u3);

float4 main(Varyings input) : SV_Target {
    uint2 at = input.position.xy;
    uint pixel = at.x + 2 * at.y;
    marks.Store(4 * pixel, 1);
    if (pixel == 0)
        discard;
    float square = 0;
    [loop] for (uint i = 0; i < four; ++i) {
        if (i + pixel == 6)
            discard;
        square += pixel * pixel * 0.25;
    }
    marks.Store(16 + 4 * pixel, 2);
    marks.InterlockedAdd(32, 1);
    image[at] = 3;
    counted.IncrementCounter();
    return ddx_fine(square);
}
