// dxc -T vs_6_0
#include "varyings.hlsli"

cbuffer Operands : register(b0) { uint chosen; }

void main(float4 position : POSITION, float4 value : TEXCOORD, out Varyings result,
          out uint layer : SV_RenderTargetArrayIndex) {
    result.position = position;
    result.value = value;
    layer = chosen;
}
