// dxc -T ps_6_0
#include "varyings.hlsli"

SamplerState nearest : register(s0);
Texture2D<float> levels : register(t0);

float4 main(Varyings input) : SV_Target {
    float2 uv = input.value.xy;
    float one = input.value.w;
    return float4(levels.Sample(nearest, uv), levels.Sample(nearest, uv, 0, one),
                  levels.SampleBias(nearest, uv, -1, 0, one), levels.SampleGrad(nearest, uv, 0, 0, 0, one));
}
