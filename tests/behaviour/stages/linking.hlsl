// dxc -T vs_6_0 -E vertex
// dxc -T ps_6_0 -E pixel
void vertex(uint id : SV_VertexID, out float4 position : SV_Position, out float4 surplus : SURPLUS,
            out float2 first : FIRST, out float2 second : SECOND, out nointerpolation uint bits : BITS) {
    position = float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
    surplus = 9;
    first = float2(1, 2);
    second = float2(3, 4);
    bits = 0x40a00000;
}

void pixel(nointerpolation float bits : BITS, float2 second : second, float2 absent : ABSENT, float3 first : FIRST,
           out float4 written : SV_Target0, out float4 unwritten : SV_Target1) {
    written = float4(first.y, second, bits);
    unwritten = float4(absent, first.z, 1);
}
