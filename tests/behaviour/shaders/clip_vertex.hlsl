// dxc -T vs_6_0
#include "clip.hlsli"

cbuffer Operands : register(b0) { float one; }

Varyings main(float4 position : POSITION, float4 value : TEXCOORD) {
    Varyings result = {position, one, value.x - 0.25, value.y - 0.5, one, 0.75 - value.x};
    return result;
}
