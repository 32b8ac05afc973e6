// dxc -T as_6_5 -E amplification
// dxc -T ms_6_5 -E mesh
// dxc -T ps_6_5 -E pixel
// dxc -T ms_6_5 -E no_outputs
// dxc -T ms_6_5 -E too_many
// dxc -T ps_6_5 -E white
cbuffer Constants : register(b0) {
    uint groups, culled, count;
};

RWByteAddressBuffer results : register(u0);

struct Payload {
    uint base;
    float values[4];
};

groupshared Payload shared_payload;

[numthreads(4, 1, 1)] void amplification(uint thread : SV_GroupIndex) {
    shared_payload.values[3 - thread] = 10 * thread;
    if (thread == 2)
        shared_payload.base = 100;
    DispatchMesh(groups, 1, 1, shared_payload);
}

struct Vertex {
    float4 position : SV_Position;
    float value : VERTEX_VALUE;
};

struct Primitive {
    uint own : PRIMITIVE_VALUE;
    uint id : SV_PrimitiveID;
    uint layer : SV_RenderTargetArrayIndex;
    bool is_culled : SV_CullPrimitive;
};

// Of a triangle that covers one of four pixels in a row.
float4 corner_over(uint pixel, uint corner) {
    return float4(0.5 * pixel - 1 + 0.25 * corner, corner == 1 ? 1 : -1, 0, 1);
}

[numthreads(6, 1, 1)] [outputtopology("triangle")]
void mesh(uint thread : SV_GroupIndex, uint group : SV_GroupID, in payload Payload input, out vertices Vertex corners[6],
          out primitives Primitive properties[2], out indices uint3 triangles[2]) {
    SetMeshOutputCounts(6, 2);
    const uint pixel = 2 * group + thread / 3;
    corners[thread].position = corner_over(pixel, thread % 3);
    corners[thread].value = input.values[pixel] + thread % 3;
    if (thread % 3 == 0) {
        const Primitive primitive = {input.base + pixel, 50 + pixel, pixel == 3, pixel == culled};
        properties[thread / 3] = primitive;
        triangles[thread / 3] = thread + uint3(0, 1, 2);
    }
}

float4 pixel(Vertex vertex, uint own : PRIMITIVE_VALUE, uint id : SV_PrimitiveID) : SV_Target {
    return float4(vertex.value, own, id, 1);
}

[numthreads(1, 1, 1)] [outputtopology("triangle")] void no_outputs(uint group : SV_GroupID) {
    SetMeshOutputCounts(0, 0);
    results.Store(4 * group, group + 1);
}

struct Position {
    float4 position : SV_Position;
};

[numthreads(12, 1, 1)] [outputtopology("triangle")]
void too_many(uint thread : SV_GroupIndex, out vertices Position corners[9], out indices uint3 triangles[3]) {
    SetMeshOutputCounts(3 * count, count);
    corners[thread].position = corner_over(thread / 3, thread % 3);
    triangles[thread] = 3 * thread + uint3(0, 1, 2);
}

float white() : SV_Target {
    return 1;
}
