// dxc -T cs_6_0 -E shade -Zi -Qembed_debug
StructuredBuffer<float3> normals : register(t0);
RWStructuredBuffer<float> brightness : register(u0);

[numthreads(2, 1, 1)]
void shade(uint id : SV_DispatchThreadID) {
    float3 normal = normalize(normals[id]);
    brightness[id] = dot(normal, float3(0, 0, 1));
}
