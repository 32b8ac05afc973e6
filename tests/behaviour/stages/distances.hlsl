// dxc -T vs_6_0 -E vertex
// dxc -T gs_6_0 -E geometry
// dxc -T ps_6_0 -E pixel
struct Vertex {
    float4 position : SV_Position;
    float3 clip_0 : SV_ClipDistance0;
    float cull_0 : SV_CullDistance0;
    float2 clip_1 : SV_ClipDistance1;
    float2 cull_1 : SV_CullDistance1;
};

cbuffer Distances : register(b0) {
    float4 first, second;
};

Vertex vertex(uint id : SV_VertexID) {
    const Vertex result = {float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1), first, second};
    return result;
}

[maxvertexcount(3)] void geometry(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {
    for (uint i = 0; i < 3; ++i) {
        const Vertex corner = corners[i];
        const Vertex reversed = {corner.position, corner.cull_1.yx, corner.clip_1.yx, corner.cull_0, corner.clip_0.zyx};
        stream.Append(reversed);
    }
}

void pixel(Vertex input, out float4 low : SV_Target0, out float4 high : SV_Target1) {
    low = float4(input.clip_0, input.cull_0);
    high = float4(input.clip_1, input.cull_1);
}
