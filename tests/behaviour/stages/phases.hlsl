// dxc -T hs_6_0 -E hull
// dxc -T ds_6_0 -E domain
// dxc -T hs_6_0 -E unchanged
// dxc -T ds_6_0 -E read_unchanged
// dxc -T ds_6_0 -E read_sum
struct Vertex {
    float4 position : SV_Position;
    float4 value : TEXCOORD1;
};

struct Point {
    float2 value : TEXCOORD0;
};

struct Constants {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float forked[4] : FORKED;
    float2 joined : JOINED;
};

RWByteAddressBuffer results : register(u0);

Constants constants(InputPatch<Vertex, 3> inputs, const OutputPatch<Point, 4> points) {
    Constants result;
    for (uint edge = 0; edge < 3; ++edge)
        result.edges[edge] = edge + 1;
    result.inside = 4;
    for (uint i = 0; i < 4; ++i)
        result.forked[i] = i == 2 ? -1 : points[3 - i].value.x;
    result.joined = float2(result.forked[0] + result.forked[3] + inputs[2].value.w, result.edges[2] * result.inside);
    return result;
}

[domain("tri")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(4)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Vertex, 3> inputs, uint id : SV_OutputControlPointID, uint patch : SV_PrimitiveID) {
    Point result = {inputs[id % 3].value.x + 100 * id, -1};
    if (id == 1)
        return result;
    result.value.y = patch;
    return result;
}

[domain("tri")]
float4 domain(Constants patch, const OutputPatch<Point, 4> points, uint id : SV_PrimitiveID) : SV_Position {
    const uint start = 72 * id;
    results.Store4(start, asuint(float4(points[0].value, points[1].value)));
    results.Store4(start + 16, asuint(float4(points[2].value, points[3].value)));
    results.Store4(start + 32, asuint(float4(patch.edges[0], patch.edges[1], patch.edges[2], patch.inside)));
    results.Store4(start + 48, asuint(float4(patch.forked[0], patch.forked[1], patch.forked[2], patch.forked[3])));
    results.Store2(start + 64, asuint(patch.joined));
    return 0;
}

struct Line {
    float factors[2] : SV_TessFactor;
    float sum : SUM;
};

Line sum(InputPatch<Vertex, 2> inputs) {
    const Line result = {1, 1, inputs[0].value.y + inputs[1].value.z};
    return result;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc("sum")]
Vertex unchanged(InputPatch<Vertex, 2> inputs, uint id : SV_OutputControlPointID) {
    return inputs[id];
}

[domain("isoline")]
float4 read_unchanged(Line patch, const OutputPatch<Vertex, 2> points) : SV_Position {
    results.Store4(0, asuint(float4(patch.sum, points[0].value.w, points[1].value.x, points[1].position.x)));
    return 0;
}

[domain("isoline")]
float4 read_sum(Line patch) : SV_Position {
    results.Store(0, asuint(patch.sum));
    return 0;
}
