// dxc -T rootsig_1_1 -E root
// dxc -T vs_6_6 -E vertex
// dxc -T ps_6_6 -E pixel
#define root "RootFlags(CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)," \
             "SRV(t0, space = 1, visibility = SHADER_VISIBILITY_VERTEX)," \
             "DescriptorTable(SRV(t0, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_PIXEL)," \
             "RootConstants(num32BitConstants = 1, b0)," \
             "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_POINT)"

struct Tile { float2 corner; uint texture_index; };
struct Tint { float4 colour; };

StructuredBuffer<Tile> tiles : register(t0, space1);
Texture2D textures[] : register(t0);
cbuffer Constants : register(b0) { uint tint_index; }
SamplerState nearest : register(s0);

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
    nointerpolation uint texture_index : TEXTURE;
};

Varyings vertex(uint corner : SV_VertexID, uint instance : SV_InstanceID) {
    Varyings result;
    result.uv = float2(corner & 1, corner >> 1);
    result.position = float4(tiles[instance].corner + result.uv * float2(1, -1), 0, 1);
    result.texture_index = tiles[instance].texture_index;
    return result;
}

float4 pixel(Varyings input) : SV_Target {
    ConstantBuffer<Tint> tint = ResourceDescriptorHeap[tint_index];
    return textures[NonUniformResourceIndex(input.texture_index)].Sample(nearest, input.uv) * tint.colour;
}
