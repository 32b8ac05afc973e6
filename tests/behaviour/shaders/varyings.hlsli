// What pass_through.hlsl writes.
struct Varyings {
    float4 position : SV_Position;
    float4 value : TEXCOORD;
};
