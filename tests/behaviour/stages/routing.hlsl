// dxc -T gs_6_0 -E geometry
// dxc -T ps_6_0 -E pixel
struct Corner {
    float4 position : SV_Position;
    float4 uv : TEXCOORD1;
};

struct Routed {
    float4 position : SV_Position;
    nointerpolation uint own : OWN;
    uint layer : SV_RenderTargetArrayIndex;
    uint viewport : SV_ViewportArrayIndex;
    uint primitive : SV_PrimitiveID;
};

cbuffer Choice : register(b0) {
    uint layer, viewport;
};

[maxvertexcount(3)] void geometry(triangle Corner corners[3], uint primitive : SV_PrimitiveID,
                                  inout TriangleStream<Routed> stream) {
    for (uint i = 0; i < 3; ++i) {
        const Routed routed = {corners[i].position, 7, layer, viewport, primitive + 40};
        stream.Append(routed);
    }
}

uint4 pixel(Routed routed) : SV_Target {
    return uint4(routed.own, routed.layer, routed.viewport, routed.primitive);
}
