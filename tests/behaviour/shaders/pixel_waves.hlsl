// dxc -T ps_6_6
#include "varyings.hlsli"

float4 main(Varyings input) : SV_Target {
    float3 operations = float3(WaveActiveCountBits(true), WaveActiveSum(input.position.x), WaveActiveAnyTrue(IsHelperLane()));
    uint column = input.position.x, turns = 0;
    do {
        ++turns;
    } while (WaveReadLaneFirst(column) != column);
    // The derivative keeps the helpers running.
    return float4(operations, turns * ddx_fine(input.position.x));
}
