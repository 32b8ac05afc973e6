// dxc -T ps_6_0
#include "varyings.hlsli"

cbuffer Operands : register(b0) { int2 offset; uint index; }
RWStructuredBuffer<float2> values : register(u1);

float4 main(Varyings input) : SV_Target {
    values[0] = EvaluateAttributeSnapped(input.value, offset).xy;
    values[1] = EvaluateAttributeAtSample(input.value, index).xy;
    values[2] = EvaluateAttributeCentroid(input.value).xy;
    return 1;
}
