// dxc -T vs_6_0
void main(uint id : SV_VertexID, out float4 position : SV_Position, out uint3 numbers : NUMBERS2,
          out float clip : SV_ClipDistance) {
    position = float4(id, 0, 0.5, 1);
    numbers = id + uint3(100, 200, 300);
    clip = id + 8.0;
}
