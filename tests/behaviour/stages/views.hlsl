// dxc -T vs_6_1 -E routed_vertex
// dxc -T gs_6_1 -E geometry
// dxc -T gs_6_1 -E routed_geometry
// dxc -T ms_6_5 -E mesh
// dxc -T ms_6_5 -E routed_mesh
// dxc -T ms_6_5 -E coloured_mesh
// Each shader covers its viewport with a triangle. Those named "routed" write the viewport index.
cbuffer Choice : register(b0) {
    uint chosen;
};

struct Corner {
    float4 position : SV_Position;
};

struct RoutedCorner {
    float4 position : SV_Position;
    uint viewport : SV_ViewportArrayIndex;
};

struct Route {
    uint viewport : SV_ViewportArrayIndex;
};

float4 corner_at(uint number) {
    return float4(number == 1 ? 3 : -1, number == 2 ? -3 : 1, 0.5, 1);
}

RoutedCorner routed_vertex(uint number : SV_VertexID) {
    const RoutedCorner corner = {corner_at(number), chosen};
    return corner;
}

[maxvertexcount(3)] void geometry(triangle Corner corners[3], inout TriangleStream<Corner> stream) {
    for (uint i = 0; i < 3; ++i)
        stream.Append(corners[i]);
}

[maxvertexcount(3)] void routed_geometry(triangle Corner corners[3], inout TriangleStream<RoutedCorner> stream) {
    for (uint i = 0; i < 3; ++i) {
        const RoutedCorner corner = {corners[i].position, chosen};
        stream.Append(corner);
    }
}

// There are more primitives than threads, and only the last primitive covers anything.
[outputtopology("triangle")] [numthreads(2, 1, 1)]
void mesh(out vertices Corner corners[3], out indices uint3 triangles[5]) {
    SetMeshOutputCounts(3, 4);
    for (uint i = 0; i < 3; ++i) {
        corners[i].position = corner_at(i);
        triangles[i] = 0;
    }
    triangles[3] = uint3(0, 1, 2);
}

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void routed_mesh(out vertices Corner corners[3], out indices uint3 triangles[1], out primitives Route routes[1]) {
    SetMeshOutputCounts(3, 1);
    for (uint i = 0; i < 3; ++i)
        corners[i].position = corner_at(i);
    triangles[0] = uint3(0, 1, 2);
    routes[0].viewport = chosen;
}

struct ColouredCorner {
    float4 position : SV_Position;
    float4 colour : COLOR;
};

struct Face {
    uint material : MATERIAL;
};

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void coloured_mesh(out vertices ColouredCorner corners[3], out indices uint3 triangles[1],
                   out primitives Face faces[1]) {
    SetMeshOutputCounts(3, 1);
    for (uint i = 0; i < 3; ++i) {
        corners[i].position = corner_at(i);
        corners[i].colour = 1;
    }
    triangles[0] = uint3(0, 1, 2);
    faces[0].material = 7;
}
