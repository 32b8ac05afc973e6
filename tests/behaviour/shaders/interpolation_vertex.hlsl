// dxc -T vs_6_0
#include "interpolation.hlsli"

Varyings main(float4 position : POSITION, float4 value : TEXCOORD) {
    Varyings result = {position, value.xxxx};
    return result;
}
