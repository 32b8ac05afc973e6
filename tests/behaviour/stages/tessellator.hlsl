// dxc -T hs_6_0 -E quad_hull
// dxc -T hs_6_0 -E triangle_hull
// dxc -T hs_6_0 -E line_hull
// dxc -T hs_6_0 -E pow2_hull
// dxc -T hs_6_0 -E even_hull
// dxc -T hs_6_0 -E odd_hull
// dxc -T ds_6_0 -E quad_domain
// dxc -T ds_6_0 -E triangle_domain
// dxc -T ds_6_0 -E line_domain
// dxc -T ps_6_0 -E facing
cbuffer Factors : register(b0) {
    float4 edges;
    float2 insides;
};

RWByteAddressBuffer marks : register(u1);

struct Quad {
    float edges[4] : SV_TessFactor;
    float insides[2] : SV_InsideTessFactor;
};
struct Triangle {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
};
struct Lines {
    float factors[2] : SV_TessFactor;
};

Quad quad_factors() {
    const Quad result = {edges, insides};
    return result;
}
Triangle triangle_factors() {
    const Triangle result = {edges.xyz, insides.x};
    return result;
}
Lines line_factors() {
    const Lines result = {edges.xy};
    return result;
}

#define HULL(name, shape, spacing, topology, factors)                                                                  \
    [domain(shape)] [partitioning(spacing)] [outputtopology(topology)] [outputcontrolpoints(1)]                        \
    [patchconstantfunc(factors)] float name() : UNUSED { return 0; }

HULL(quad_hull, "quad", "integer", "triangle_ccw", "quad_factors")
HULL(triangle_hull, "tri", "integer", "triangle_cw", "triangle_factors")
HULL(line_hull, "isoline", "integer", "line", "line_factors")
HULL(pow2_hull, "isoline", "pow2", "line", "line_factors")
HULL(even_hull, "isoline", "fractional_even", "line", "line_factors")
HULL(odd_hull, "isoline", "fractional_odd", "line", "line_factors")

float4 mark(float2 uv) {
    const uint2 twelfths = round(12 * uv);
    marks.InterlockedOr(4 * twelfths.y, 1u << twelfths.x);
    return float4(4 * uv.x - 1, 1 - 4 * uv.y, 0, 1);
}

[domain("quad")] float4 quad_domain(Quad patch, float2 uv : SV_DomainLocation) : SV_Position {
    return mark(uv);
}
[domain("tri")] float4 triangle_domain(Triangle patch, float3 uvw : SV_DomainLocation) : SV_Position {
    return mark(uvw.yz);
}
[domain("isoline")] float4 line_domain(Lines patch, float2 uv : SV_DomainLocation) : SV_Position {
    return mark(uv);
}

uint facing(bool is_front : SV_IsFrontFace, uint patch : SV_PrimitiveID) : SV_Target {
    return 16 * patch + (is_front ? 1 : 2);
}
