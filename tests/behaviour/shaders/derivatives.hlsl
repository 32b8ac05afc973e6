// dxc -T ps_6_0
#include "varyings.hlsli"

float4 main(Varyings input) : SV_Target {
    float value = input.position.x * input.position.x * input.position.y;
    return float4(ddx_fine(value), ddy_fine(value), ddx_coarse(value), ddy_coarse(value));
}
