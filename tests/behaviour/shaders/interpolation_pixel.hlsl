// dxc -T ps_6_0
#include "interpolation.hlsli"

void main(Varyings input, out float4 values : SV_Target0, out float4 position : SV_Target1) {
    values = float4(input.perspective, input.screen, input.constant, input.covered);
    position = input.position;
}
