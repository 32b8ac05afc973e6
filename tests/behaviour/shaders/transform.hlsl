// dxc -T vs_6_0
#include "varyings.hlsli"

cbuffer Camera : register(b0) { row_major float4x4 transform; }

Varyings main(float4 position : POSITION, float4 value : TEXCOORD) {
    Varyings result = {mul(transform, position), value};
    return result;
}
