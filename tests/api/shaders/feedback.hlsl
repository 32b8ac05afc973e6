// dxc -T ps_6_5
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> used : register(u0);
Texture2D<float4> colours : register(t0);
SamplerState smooth : register(s0);

void main(float2 uv : TEXCOORD) {
    used.WriteSamplerFeedback(colours, smooth, uv);
}
