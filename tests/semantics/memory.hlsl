// dxc -T cs_6_0 -E unwritten_array
// dxc -T cs_6_0 -E unwritten_shared
// dxc -T cs_6_0 -E structure_index
// dxc -T cs_6_0 -E precise_load
// dxc -T cs_6_0 -E lock_step
// dxc -T cs_6_8 -E scoped_barriers
// dxc -T cs_6_6 -E bytes
// dxc -T cs_6_6 -E shared_floats
// dxc -T cs_6_2 -E halves -enable-16bit-types
// dxc -T cs_6_6 -E wide_heap
#include "buffers.hlsli"

static uint4 v = source.Load4(0);
groupshared uint shared_words[10];
StructuredBuffer<uint4> structures : register(t1);

[numthreads(1, 1, 1)] void unwritten_array() {
    uint words[4];
    words[v.x] = v.y;
    results.Store2(0, uint2(words[v.z], words[v.w]));
}

[numthreads(4, 1, 1)] void unwritten_shared(uint thread : SV_GroupIndex) {
    uint old;
    InterlockedAdd(shared_words[v.x + thread], 1, old);
    results.Store(4 * thread, old);
}

[numthreads(1, 1, 1)] void structure_index() { results.Store2(0, uint2(structures[v.x].x, structures[v.y].x)); }

[numthreads(1, 1, 1)] void precise_load() {
    results.Store(v.x, v.y);
    precise float loaded = asfloat(results.Load(v.x)) + 1;
    results.Store(0, asuint(loaded));
}

[numthreads(4, 1, 1)] void lock_step(uint thread : SV_GroupIndex) {
    shared_words[thread] = v.x + thread;
    results.Store(4 * thread, shared_words[3 - thread]);
}

[numthreads(4, 1, 1)] void scoped_barriers(uint thread : SV_GroupIndex) {
#if __SHADER_TARGET_MINOR >= 8
    shared_words[thread] = v.x + thread;
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);
    results.Store(4 * thread, shared_words[3 - thread]);
    Barrier(results, DEVICE_SCOPE);
#endif
}

[numthreads(1, 1, 1)] void bytes() {
#if __SHADER_TARGET_MINOR >= 6
    int4 numbers = unpack_s8s32(v.x) * int(v.y);
    results.Store4(0, uint4(pack_u8(uint4(numbers)), pack_clamp_u8(numbers), pack_clamp_s8(numbers), unpack_u8u32(v.x).w));
#endif
}

#ifdef __HLSL_ENABLE_16_BIT
[numthreads(3, 1, 1)] void halves(uint thread : SV_GroupIndex) {
    results.Store<uint16_t>(2 * thread, source.Load<uint16_t>(2 * (3 - thread)));
}
#endif

[numthreads(1, 1, 1)] void wide_heap() {
#if __SHADER_TARGET_MINOR >= 6
    RWTexture2D<uint64_t> texels = ResourceDescriptorHeap[1];
    texels[uint2(1, 0)] = texels[uint2(0, 0)] + 1;
    InterlockedAdd(texels[uint2(0, 0)], 0x100000001ull);
#endif
}

groupshared float shared_float[2];

[numthreads(1, 1, 1)] void shared_floats() {
#if __SHADER_TARGET_MINOR >= 6
    float old;
    shared_float[v.x] = asfloat(v.y);
    InterlockedCompareExchangeFloatBitwise(shared_float[v.z], 1.5, 2.5, old);
    results.Store2(0, asuint(float2(old, shared_float[v.x] * 2)));
#endif
}
