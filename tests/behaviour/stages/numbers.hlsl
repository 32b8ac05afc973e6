// dxc -T vs_6_0
// Vertex n is at (n, 0, 0, 1) and carries 10n + (1, 2, 3, 4).
void main(uint n : SV_VertexID, out float4 position : SV_Position, out float4 value : TEXCOORD1) {
    position = float4(n, 0, 0, 1);
    value = 10 * n + float4(1, 2, 3, 4);
}
