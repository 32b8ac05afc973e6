// dxc -T ps_6_0
RWStructuredBuffer<float2> positions : register(u1);

float4 main(float4 position : SV_Position, sample float4 value : TEXCOORD, uint index : SV_SampleIndex) : SV_Target {
    positions[index] = value.xy;
    return 1;
}
