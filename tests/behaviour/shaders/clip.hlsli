struct Varyings {
    float4 position : SV_Position;
    float cull : SV_CullDistance0;
    float2 first : SV_ClipDistance0;
    float2 second : SV_ClipDistance1;
};
