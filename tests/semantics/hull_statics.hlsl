// dxc -T hs_6_0 -E hull
// dxc -T ds_6_0 -E domain
#include "buffers.hlsli"

static uint totals[4] = {1, 2, 3, 4};

struct Vertex {
    float4 position : SV_Position;
};

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    uint total : TOTAL;
};

Patch constants() {
    Patch patch = {1, 1, 1, 1, totals[source.Load(0)]};
    return patch;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Vertex hull(InputPatch<Vertex, 3> vertices, uint id : SV_OutputControlPointID) {
    totals[source.Load(4)] += 10;
    Vertex vertex = vertices[id];
    vertex.position.z = totals[source.Load(0)] * 0.01;
    return vertex;
}

[domain("tri")] Vertex domain(Patch patch, const OutputPatch<Vertex, 3> vertices) {
    results.Store(0, patch.total);
    return vertices[0];
}
