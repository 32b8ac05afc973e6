// dxc -T cs_6_0 -E one_sample
// dxc -T cs_6_6 -E one_annotated_sample
// dxc -T cs_6_0 -E compared_green
// dxc -T cs_6_0 -E half_constant
RWByteAddressBuffer results : register(u0);
Texture2DMS<float, 1> single : register(t0);
Texture2D<float> depths : register(t0);
SamplerComparisonState less : register(s0);
cbuffer Constants : register(b0) { min16float4 constants; }

[numthreads(1, 1, 1)] void one_sample() { results.Store(0, asuint(single.Load(int2(1, 0), 0))); }

[numthreads(1, 1, 1)] void one_annotated_sample() { one_sample(); }

[numthreads(1, 1, 1)] void compared_green() { results.Store4(0, asuint(depths.GatherCmpGreen(less, 0.5, 0.5))); }

[numthreads(1, 1, 1)] void half_constant() { results.Store4(0, asuint(float4(constants))); }
