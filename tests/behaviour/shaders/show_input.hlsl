// dxc -T ps_6_0
#include "varyings.hlsli"

float4 main(Varyings input) : SV_Target {
    return input.value;
}
