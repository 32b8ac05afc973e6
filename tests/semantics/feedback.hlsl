// dxc -T ps_6_5 -E at_level
// dxc -T ps_6_5 -E with_gradients
// dxc -T ps_6_5 -E with_derivatives
// dxc -T ps_6_5 -E with_bias
// dxc -T ps_6_5 -E in_array
cbuffer Sample : register(b0) {
    float2 uv;
    float level, least_level;
    // The change of u for each pixel across, and of v for each pixel down.
    float2 slope;
    float layer;
};

Texture2D<float> image : register(t0);
Texture2DArray<float> images : register(t0);
SamplerState trilinear : register(s0);
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> map : register(u1);
FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIP_REGION_USED> maps : register(u1);

void at_level() {
    map.WriteSamplerFeedbackLevel(image, trilinear, uv, level);
}

void with_gradients() {
    map.WriteSamplerFeedbackGrad(image, trilinear, uv, float2(slope.x, 0), float2(0, slope.y), least_level);
}

void with_derivatives(float4 position : SV_Position) {
    map.WriteSamplerFeedback(image, trilinear, uv + (position.xy - 0.5) * slope, least_level);
}

void with_bias(float4 position : SV_Position) {
    map.WriteSamplerFeedbackBias(image, trilinear, uv + (position.xy - 0.5) * slope, level, least_level);
}

void in_array() {
    maps.WriteSamplerFeedbackLevel(images, trilinear, float3(uv, layer), level);
}
