// dxc -T ms_6_5 -E mesh
// dxc -T ps_6_5 -E pixel
// dxc -T vs_6_0 -E vertex
// dxc -T gs_6_0 -E streams
// dxc -T hs_6_0 -E hull
// dxc -T ds_6_0 -E domain
// dxc -T hs_6_0 -E wide_hull -DROWS=20
// dxc -T ds_6_0 -E wide_domain -DROWS=20
struct Vertex {
    float4 position : SV_Position;
    float4 colour : Color;
    float2 first : TEXCOORD0;
    float2 second : TEXCOORD1;
};

struct Primitive { uint material : MATERIAL; };

[numthreads(1, 1, 1)] [outputtopology("triangle")]
void mesh(out vertices Vertex corners[3], out indices uint3 triangles[1], out primitives Primitive faces[1]) {
    SetMeshOutputCounts(3, 1);
    for (uint i = 0; i < 3; ++i)
        corners[i] = (Vertex)i;
    triangles[0] = uint3(0, 1, 2);
    faces[0].material = 7;
}

// The registers differ from the mesh shader's, and so does the case of a semantic.
float4 pixel(uint material : MATERIAL, float2 second : TEXCOORD1, float4 colour : COLOR) : SV_Target {
    return colour * material + second.xyxy;
}

Vertex vertex(float4 position : POSITION, float4 colour : COLOR) {
    const Vertex result = {position, colour, float2(9, 10), float2(11, 12)};
    return result;
}

#ifndef ROWS
#define ROWS 1
#endif

struct Point { float4 rows[ROWS] : ROW; };

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float4 extras[ROWS / 4 + 1] : EXTRA;
};

Patch make_patch(InputPatch<Vertex, 4> corners) { return (Patch)corners[0].colour.x; }

#define HULL [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] \
    [patchconstantfunc("make_patch")]

HULL Point hull(InputPatch<Vertex, 4> corners, uint id : SV_OutputControlPointID) {
    return (Point)corners[id].colour.y;
}

HULL Point wide_hull(InputPatch<Vertex, 4> corners, uint id : SV_OutputControlPointID) {
    return (Point)corners[id].colour.y;
}

[domain("tri")]
float4 domain(Patch patch, OutputPatch<Point, 3> points) : SV_Position {
    return patch.extras[ROWS / 4] + points[1].rows[ROWS - 1];
}

[domain("tri")]
float4 wide_domain(Patch patch, OutputPatch<Point, 3> points) : SV_Position { return domain(patch, points); }

struct Shared { float2 first : TEXCOORD0; };
struct Own { float weight : WEIGHT; float2 first : TEXCOORD0; };

[maxvertexcount(2)]
void streams(point Vertex corners[1], inout PointStream<Shared> zero, inout PointStream<Own> one) {
    zero.Append((Shared)1);
    one.Append((Own)2);
}
