// dxc -T ps_6_0
#include "clip.hlsli"

float4 main(Varyings input) : SV_Target {
    return float4(input.first, input.second.yx);
}
