// dxc -T ps_6_0
#include "varyings.hlsli"

float4 main(Varyings input, bool is_front : SV_IsFrontFace, uint primitive : SV_PrimitiveID) : SV_Target {
    return float4(is_front ? 7 : 0, primitive, 0, 0);
}
