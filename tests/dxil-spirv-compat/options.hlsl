// dxc -T cs_6_0 -E group_barrier
// dxc -T cs_6_0 -E mixed_barriers
// dxc -T cs_6_0 -E roots
// dxc -T cs_6_0 -E quad
// dxc -T cs_6_0 -E loaded_index
// dxc -T cs_6_0 -E lanes
// dxc -T cs_6_0 -E narrow_ballot
// dxc -T cs_6_6 -E one_size
// dxc -T cs_6_8 -E size_range
// dxc -T cs_6_0 -E least_precision
// dxc -T cs_6_2 -E halves -enable-16bit-types -Wno-conversion
// dxc -T vs_6_4 -E rate
// dxc -T vs_6_1 -E view
// dxc -T vs_6_0 -E layer
// dxc -T ps_6_0 -E at_sample
// dxc -T ps_6_0 -E two_targets
RWByteAddressBuffer results : register(u0);
ByteAddressBuffer many[] : register(t0);
groupshared uint words[64];

[numthreads(64, 1, 1)]
void group_barrier(uint thread : SV_GroupIndex) {
    words[thread] = thread;
    GroupMemoryBarrierWithGroupSync();
    results.Store(4 * thread, words[thread ^ 1]);
}

[numthreads(64, 1, 1)]
void mixed_barriers(uint thread : SV_GroupIndex) {
    group_barrier(thread);
    DeviceMemoryBarrierWithGroupSync();
    results.Store(4 * thread + 256, results.Load(0));
}

[numthreads(1, 1, 1)]
void roots() { results.Store(0, asuint(rsqrt(asfloat(results.Load(0))) * asfloat(results.Load(4)))); }

[numthreads(4, 1, 1)]
void quad(uint thread : SV_GroupIndex) { results.Store(4 * thread, QuadReadLaneAt(thread, 2)); }

[numthreads(4, 1, 1)]
void loaded_index(uint thread : SV_GroupIndex) { results.Store(0, many[results.Load(4 * thread)].Load(0)); }

[numthreads(8, 2, 2)]
void lanes() { results.Store(0, WaveGetLaneCount()); }

[numthreads(64, 1, 1)]
void narrow_ballot(uint thread : SV_GroupIndex) { results.Store(0, WaveActiveBallot(thread & 1).x); }

[WaveSize(16)] [numthreads(64, 1, 1)]
void one_size(uint thread : SV_GroupIndex) { results.Store4(0, WaveActiveBallot(thread & 1)); }

#if __SHADER_TARGET_MINOR >= 8
[WaveSize(8, 64, 32)] [numthreads(64, 1, 1)]
void size_range() { results.Store(0, WaveGetLaneCount()); }
#endif

[numthreads(1, 1, 1)]
void least_precision() {
    const min16float small = (min16float)f16tof32(results.Load(0));
    results.Store(0, f32tof16(small * small));
}

[numthreads(1, 1, 1)]
void halves() {
    const half small = (half)asfloat(results.Load(0));
    results.Store(0, asuint((float)(small * small)));
}

float4 rate(out uint shading_rate : SV_ShadingRate) : SV_Position {
    shading_rate = 5;
    return 1;
}

float4 view(uint id : SV_ViewID) : SV_Position { return id; }

float4 layer(uint id : SV_InstanceID, out uint chosen : SV_RenderTargetArrayIndex) : SV_Position {
    chosen = id;
    return 1;
}

float4 at_sample(float4 colour : COLOR) : SV_Target { return EvaluateAttributeAtSample(colour, 1); }

void two_targets(float4 colour : COLOR, out float4 first : SV_Target0, out float4 second : SV_Target1) {
    clip(colour.a);
    first = colour;
    second = colour * GetRenderTargetSampleCount();
}
