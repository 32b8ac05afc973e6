// dxc -T ps_6_0
#include "varyings.hlsli"

SamplerState nearest : register(s0);
SamplerComparisonState less : register(s1);
Texture2D<float> levels : register(t0);
Texture2D<float> depths : register(t1);

void main(Varyings input, out float4 samples : SV_Target0, out float4 chosen : SV_Target1) {
    float2 uv = input.value.xy;
    samples = float4(levels.Sample(nearest, uv), levels.SampleBias(nearest, uv, 2), depths.SampleCmp(less, uv, 0.5),
                     depths.SampleCmpLevelZero(less, uv, 0.5));
    chosen = float4(levels.CalculateLevelOfDetail(nearest, uv), levels.CalculateLevelOfDetail(nearest, 16 * uv),
                    levels.CalculateLevelOfDetailUnclamped(nearest, 16 * uv),
                    levels.CalculateLevelOfDetailUnclamped(nearest, uv / 4));
}
