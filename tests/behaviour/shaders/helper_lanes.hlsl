// dxc -T ps_6_6
#include "varyings.hlsli"

float4 main(Varyings input) : SV_Target {
    float before = QuadReadAcrossX(float(IsHelperLane()));
    if (all(input.position.xy < 1))
        discard;
    return float4(before, QuadReadAcrossX(float(IsHelperLane())), WaveActiveCountBits(true), 0);
}
