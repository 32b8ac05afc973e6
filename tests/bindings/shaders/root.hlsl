// dxc -T cs_6_0
cbuffer Direct : register(b0) { uint3 direct; }
cbuffer Addressed : register(b1) { uint4 rows[2]; }
ByteAddressBuffer raw : register(t0);
StructuredBuffer<uint> listed : register(t1);
Texture2D<float> image : register(t2);
SamplerState fixed : register(s0);
RWByteAddressBuffer results : register(u0);

[RootSignature("RootConstants(num32BitConstants = 3, b0), CBV(b1), SRV(t0), UAV(u0),"
               "DescriptorTable(SRV(t2, offset = 1), SRV(t1, offset = 0)),"
               "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT)")]
[numthreads(1, 1, 1)]
void main() {
    results.Store4(0, uint4(direct.z, rows[direct.x].y, raw.Load(4), listed[1]));
    results.Store(16, uint(image.SampleLevel(fixed, float2(1.25, 0.5), 0)));
}
