// dxc -T ps_6_0
#include "varyings.hlsli"

float4 main(Varyings input, out float depth : SV_Depth) : SV_Target {
    depth = input.value.x;
    return 1;
}
