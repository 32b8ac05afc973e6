// dxc -T vs_6_0 -E vertex
// dxc -T ps_6_0 -E pixel
// dxc -T hs_6_0 -E hull
// dxc -T ds_6_0 -E domain
// dxc -T gs_6_0 -E geometry
struct Written {
    float4 position : SV_Position;
    float4 unread : UNREAD;
    float2 pair : TEXCOORD3;
    uint bits : BITS;
};

Written vertex(uint id : SV_VertexID) {
    Written result = {float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0.5, 1), (float4)12345, float2(2, 3), asuint(4.0)};
    return result;
}

float4 pixel(nointerpolation float bits : bits, float4 absent : ABSENT, float2 pair : TEXCOORD3) : SV_Target {
    return float4(pair, bits, absent.x + absent.w + 5);
}

struct Taken {
    float2 pair : TEXCOORD3;
    float4 position : SV_Position;
};

struct Point {
    float4 position : SV_Position;
    float4 unread : UNREAD;
    float2 pair : TEXCOORD3;
};

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float4 unread : FIRST;
    uint bits : SECOND;
};

Patch make_patch() {
    Patch result = {1, 1, 1, 1, (float4)54321, asuint(7.0)};
    return result;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("make_patch")]
Point hull(InputPatch<Taken, 3> points, uint id : SV_OutputControlPointID) {
    Point result = {points[id].position, (float4)54321, points[id].pair * 2};
    return result;
}

struct PatchTaken {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float bits : SECOND;
    float absent : THIRD;
};

[domain("tri")]
Written domain(PatchTaken patch, OutputPatch<Taken, 3> points, float3 weights : SV_DomainLocation) {
    float4 position = weights.x * points[0].position + weights.y * points[1].position + weights.z * points[2].position;
    Written result = {position, (float4)0, points[1].pair, asuint(patch.bits + patch.absent)};
    return result;
}

[maxvertexcount(3)]
void geometry(triangle Taken corners[3], inout TriangleStream<Taken> strip) {
    for (uint i = 0; i < 3; ++i) {
        Taken corner = {corners[i].pair + 10, corners[i].position};
        strip.Append(corner);
    }
}
