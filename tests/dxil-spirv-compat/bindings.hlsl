// dxc -T cs_6_0 -E constants
// dxc -T cs_6_0 -E raw
// dxc -T cs_6_0 -E structured
// dxc -T cs_6_0 -E typed
// dxc -T cs_6_0 -E count
// dxc -T cs_6_0 -E unbounded
// dxc -T cs_6_0 -E tiles
// dxc -T cs_6_0 -E wide_tiles
// dxc -T cs_6_0 -E sampled
// dxc -T cs_6_5 -E query
// dxc -T cs_6_6 -E heap
RWByteAddressBuffer results : register(u0);
RWStructuredBuffer<uint> list : register(u1);
cbuffer Constants : register(b0) { uint index; uint value; uint4 rows[2]; }
ByteAddressBuffer bytes : register(t1);
StructuredBuffer<uint4> structures : register(t1);
Buffer<uint> texels : register(t1);
RaytracingAccelerationStructure scene : register(t1);
TextureCube<float> cube : register(t1);
ByteAddressBuffer many[] : register(t2);
SamplerState samplers[] : register(s0);

[numthreads(1, 1, 1)]
void constants() { results.Store2(0, uint2(value, rows[index].x)); }

[numthreads(1, 1, 1)]
void raw() { results.Store2(0, uint2(bytes.Load(0), bytes.Load(8))); }

[numthreads(1, 1, 1)]
void structured() { results.Store2(0, structures[0].xy); }

[numthreads(1, 1, 1)]
void typed() { results.Store2(0, uint2(texels[0], texels[2])); }

[numthreads(1, 1, 1)]
void count() {
    const uint first = list.IncrementCounter();
    results.Store2(0, uint2(first, list.IncrementCounter()));
}

[numthreads(1, 1, 1)]
void unbounded() { results.Store2(0, many[index].Load2(0)); }

[numthreads(1, 1, 1)]
void tiles() {
    uint status;
    const uint word = bytes.Load(0, status);
    results.Store2(0, uint2(word, CheckAccessFullyMapped(status)));
}

[numthreads(1, 1, 1)]
void sampled() { results.Store(0, asuint(cube.SampleLevel(samplers[index], 1, value))); }

[numthreads(1, 1, 1)]
void query() {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> rays;
    const RayDesc ray = {float3(0, 0, 0), 0, float3(0, 0, 1), 10};
    rays.TraceRayInline(scene, 0, 0xff, ray);
    rays.Proceed();
    results.Store(0, rays.CommittedStatus());
}

#if __SHADER_TARGET_MINOR >= 6
[numthreads(1, 1, 1)]
void heap() {
    ByteAddressBuffer chosen = ResourceDescriptorHeap[index];
    results.Store2(0, chosen.Load2(0));
}
#endif

StructuredBuffer<uint4> wide_records : register(t9);

[numthreads(1, 1, 1)]
void wide_tiles() {
    uint status;
    const uint4 record = wide_records.Load(1, status);
    results.Store2(0, uint2(record.y, CheckAccessFullyMapped(status)));
}
