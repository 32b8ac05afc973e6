// dxc -T ps_6_0
#include "varyings.hlsli"

float4 main(Varyings input, out uint reference : SV_StencilRef) : SV_Target {
    reference = uint(input.position.x) + 16;
    return 1;
}
