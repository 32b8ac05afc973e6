// dxc -T cs_6_0 -E layers
// dxc -T cs_6_0 -E typed_read
// dxc -T cs_6_0 -E tiled_texture
// dxc -T cs_6_0 -E tiled_buffer
// dxc -T cs_6_7 -E raw_gather -enable-16bit-types
// dxc -T cs_6_0 -E marked_index
// dxc -T cs_6_0 -E unmarked_index
#include "buffers.hlsli"

static uint4 v = source.Load4(0);
SamplerState nearest : register(s0);
Texture2DArray<float> layered : register(t1);
Texture2D<float> tiled : register(t1);
ByteAddressBuffer tiled_words : register(t1);
Texture2D<float> several[2] : register(t1);
RWTexture2D<float> image : register(u1);

[numthreads(1, 1, 1)] void layers() {
    for (uint i = 0; i < 4; ++i)
        results.Store(4 * i, asuint(layered.SampleLevel(nearest, float3(0, 0, asfloat(v[i])), 0)));
}

[numthreads(1, 1, 1)] void typed_read() { results.Store(0, asuint(image[v.xy])); }

[numthreads(1, 1, 1)] void tiled_texture() {
    uint first, second;
    float2 texels = float2(tiled.Load(int3(v.xy, 0), 0, first), tiled.SampleLevel(nearest, asfloat(v.zw), 0, 0, second));
    results.Store4(0, uint4(asuint(texels), CheckAccessFullyMapped(first) ? ~0u : 0, CheckAccessFullyMapped(second) ? ~0u : 0));
}

[numthreads(1, 1, 1)] void tiled_buffer() {
    uint first, second;
    uint2 words = uint2(tiled_words.Load(v.x, first), tiled_words.Load(v.y, second));
    results.Store4(0, uint4(words, CheckAccessFullyMapped(first) ? ~0u : 0, CheckAccessFullyMapped(second) ? ~0u : 0));
}

#if __SHADER_TARGET_MINOR >= 7
Texture2D<uint64_t> wide : register(t1);
[numthreads(1, 1, 1)] void raw_gather() { results.Store<uint64_t2>(0, wide.GatherRaw(nearest, asfloat(v.xy)).xw); }
#endif

[numthreads(2, 1, 1)] void marked_index(uint thread : SV_GroupIndex) {
    results.Store(4 * thread, asuint(several[NonUniformResourceIndex(source.Load(4 * thread))].SampleLevel(nearest, 0, 0)));
}

[numthreads(2, 1, 1)] void unmarked_index(uint thread : SV_GroupIndex) {
    results.Store(4 * thread, asuint(several[thread].SampleLevel(nearest, 0, 0)));
}
