// dxc -T ps_6_0
#include "varyings.hlsli"

float4 main(Varyings input, uint layer : SV_RenderTargetArrayIndex) : SV_Target {
    return layer;
}
