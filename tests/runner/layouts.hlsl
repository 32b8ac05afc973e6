// dxc -T cs_6_6
cbuffer Constants : register(b0) { float scale; uint heap_index; };
cbuffer Root : register(b1) { float offset; };
ByteAddressBuffer raw : register(t0);
Texture2D<float> picture : register(t1);
Buffer<float> typed[2] : register(t2);
RWStructuredBuffer<float> appended : register(u0);
RWByteAddressBuffer results : register(u1, space2);
SamplerState fixed : register(s0);
SamplerState chosen : register(s1);

[RootSignature("RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED), RootConstants(num32BitConstants = 2, b0), CBV(b1), SRV(t0),"
               "DescriptorTable(SRV(t1, offset = 1), SRV(t2, numDescriptors = 2), UAV(u0, offset = 0)),"
               "DescriptorTable(Sampler(s1)), UAV(u1, space = 2),"
               "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT, addressU = TEXTURE_ADDRESS_MIRROR)")]
[numthreads(1, 1, 1)]
void main() {
    const StructuredBuffer<float> heap = ResourceDescriptorHeap[heap_index];
    results.Store4(0, asuint(float4(scale, offset, asfloat(raw.Load(4)), heap[1])));
    results.Store3(16, asuint(float3(picture.SampleLevel(fixed, float2(1.25, 0), 0),
                                     picture.SampleLevel(chosen, float2(1.25, 0), 0), typed[1][0])));
    appended[appended.IncrementCounter()] = 9;
}
