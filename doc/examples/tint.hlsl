// dxc -T ps_6_0
cbuffer Material : register(b0) { float4 tint; }
Texture2D<float4> colours : register(t0);
SamplerState smooth : register(s0);

float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target {
    return tint * colours.Sample(smooth, uv);
}
