// What gather_resources() binds.
cbuffer Operands : register(b0) {
    float2 middle;
    float centre_of_texel_5, reference;
    int2 offset, texel_5;
}
SamplerState nearest : register(s0);
SamplerComparisonState less : register(s1);
Texture2D<float4> colours : register(t0);
Texture2D<float> depths : register(t1);
