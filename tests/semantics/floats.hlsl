// dxc -T cs_6_0 -E specials
// dxc -T cs_6_0 -E sines
// dxc -T cs_6_2 -E flushed -denorm ftz
// dxc -T cs_6_2 -E preserved -denorm preserve
// dxc -T cs_6_2 -E widths -enable-16bit-types
// dxc -T cs_6_0 -E precise_mad
// dxc -T cs_6_0 -E fused
// dxc -T vs_6_0 -E position
#include "buffers.hlsli"

static float4 v = asfloat(source.Load4(0));

[numthreads(1, 1, 1)] void specials() {
    float product = v.x * v.z;
    results.Store4(0, uint4(asuint(v.y / v.x), isnan(product) ? ~0u : 0, asuint(log2(v.x)), asuint(rsqrt(v.w))));
}

[numthreads(1, 1, 1)] void sines() { results.Store4(0, asuint(float4(sin(v.xy), cos(v.xy)))); }

void multiply_and_compare() { results.Store2(0, uint2(asuint(v.x * v.y), v.x == v.z ? ~0u : 0)); }
[numthreads(1, 1, 1)] void flushed() { multiply_and_compare(); }
[numthreads(1, 1, 1)] void preserved() { multiply_and_compare(); }

#ifdef __HLSL_ENABLE_16_BIT
[numthreads(1, 1, 1)] void widths() {
    results.Store<double>(0, source.Load<double>(0) + source.Load<double>(8));
    results.Store<half>(8, source.Load<half>(0) + source.Load<half>(8));
}
#endif

[numthreads(1, 1, 1)] void precise_mad() {
    precise float sum = mad(v.x, v.y, v.z);
    results.Store(0, asuint(sum));
}

[numthreads(1, 1, 1)] void fused() {
    uint4 words = source.Load4(0);
    uint2 sum;
    asuint(fma(asdouble(words.x, words.y), asdouble(words.x, words.y), asdouble(words.z, words.w)), sum.x, sum.y);
    results.Store2(0, sum);
}

float4 position(float4 given : POSITION) : SV_Position { return given * given; }
