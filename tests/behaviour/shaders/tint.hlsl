// dxc -T ps_6_0
#include "varyings.hlsli"

cbuffer Material : register(b1) { float4 tint; }
SamplerState nearest : register(s0);
Texture2D<float4> colours : register(t0);

float4 main(Varyings input) : SV_Target {
    return tint * colours.Sample(nearest, input.value.xy);
}
