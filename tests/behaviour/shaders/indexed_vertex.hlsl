// dxc -T vs_6_0
cbuffer Operands : register(b0) { uint index; }

void main(float4 position : POSITION, float4 value : TEXCOORD, out float4 result : SV_Position, out float list[4] : LIST) {
    result = position;
    [unroll] for (uint i = 0; i < 4; ++i)
        list[i] = i + value.w;
    list[index] = 50;
}
