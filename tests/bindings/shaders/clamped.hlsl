// dxc -T cs_6_0 -E in_arrays
// dxc -T cs_6_6 -E in_heaps
RWByteAddressBuffer data : register(u0);
ByteAddressBuffer bounded[2] : register(t0);
ByteAddressBuffer unbounded[] : register(t0, space1);
Texture2D<float> image : register(t2);
SamplerState samplers[] : register(s0);

// The image holds 1, 2 and 3, so this is 3 with clamping and 1 with wrapping.
uint sample_past_the_edge(Texture2D<float> sampled, SamplerState chosen) {
    return sampled.SampleLevel(chosen, float2(1.25, 0.5), 0);
}

// Each word of the data is an index, and is replaced by what that descriptor gives.
[numthreads(1, 1, 1)]
void in_arrays() {
    const uint3 at = data.Load3(0);
    data.Store2(0, uint2(bounded[at.x].Load(0), unbounded[at.y].Load(0)));
    data.Store(8, sample_past_the_edge(image, samplers[at.z]));
}

#if __SHADER_TARGET_MINOR >= 6
[numthreads(1, 1, 1)]
void in_heaps() {
    RWByteAddressBuffer words = ResourceDescriptorHeap[1];
    Texture2D<float> sampled = ResourceDescriptorHeap[2];
    const uint2 at = words.Load2(0);
    ByteAddressBuffer buffer = ResourceDescriptorHeap[at.x];
    SamplerState chosen = SamplerDescriptorHeap[at.y];
    words.Store2(0, uint2(buffer.Load(0), sample_past_the_edge(sampled, chosen)));
}
#endif
