// dxc -T vs_6_0
#include "varyings.hlsli"

cbuffer Operands : register(b0) { float bias; }

void main(float4 position : POSITION, float4 value : TEXCOORD, out Varyings result, out float cull : SV_CullDistance) {
    result.position = position;
    result.value = value;
    cull = value.x + bias;
}
