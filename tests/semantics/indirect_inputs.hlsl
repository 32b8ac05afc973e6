// dxc -T ps_6_2 -enable-16bit-types -E halves
// dxc -T ps_6_0 -E cull
// dxc -T vs_6_0 -E write_distances
// dxc -T ps_6_0 -E read_distances
Texture2D picture : register(t0);
SamplerState filter : register(s0);

float4 halves(half2 uv : UV, float choice : CHOICE) : SV_Target {
    [branch] if (choice > 0)
        return picture.Sample(filter, uv);
    return 0;
}

float4 cull(float clip : SV_ClipDistance, float2 uv : SV_CullDistance, float choice : CHOICE) : SV_Target {
    [branch] if (choice > 0)
        return picture.Sample(filter, uv);
    return 0;
}

void write_distances(uint id : SV_VertexID, out float4 position : SV_Position, out float first : SV_ClipDistance0,
                     out float4 second : SV_ClipDistance1, out float third : SV_ClipDistance2) {
    position = float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0.5, 1);
    first = 1;
    second = 2;
    third = 3;
}

// The parameters are in another order than the vertex shader's, but DXC packs them into the same registers.
float2 read_distances(float4 position : SV_Position, float first : SV_ClipDistance0, float third : SV_ClipDistance2,
                      float4 second : SV_ClipDistance1) : SV_Target {
    return float2(second.x, third);
}
