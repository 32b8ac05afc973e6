// dxc -T ds_6_0
struct Vertex {
    float4 position : SV_Position;
    float4 value : TEXCOORD1;
};

[domain("isoline")]
Vertex main(float factors[2] : SV_TessFactor, float sum : SUM, float2 uv : SV_DomainLocation,
            const OutputPatch<Vertex, 2> points) {
    return points[uint(uv.x)];
}
