// dxc -T ps_6_0
float4 main(centroid float4 position : SV_Position, float4 value : TEXCOORD, out float depth : SV_DepthGreaterEqual)
    : SV_Target {
    depth = 0.5 * value.x + 0.5;
    return 1;
}
