// dxc -T cs_6_0
Texture2D<float> image : register(t0);
SamplerState first : register(s0);
SamplerState second : register(s1);
RWByteAddressBuffer results : register(u0);
RWTexture2D<uint> written : register(u1);

[numthreads(1, 1, 1)]
void main() {
    float2 outside = float2(1.25, 0.5);
    float3 texels = float3(image.SampleLevel(first, outside, 0), image.SampleLevel(second, outside, 0), image[uint2(2, 0)]);
    results.Store3(0, uint3(texels));
    written[uint2(0, 0)] = 6;
}
