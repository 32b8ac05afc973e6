// dxc -T cs_6_0
#include "results.hlsli"

StructuredBuffer<uint> values : register(t0);

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = values[lane];
    if (value == 0)
        return;
    cursor = 28 * 4 * lane;
    bool is_odd = value & 1;
    float number = int(value) * 0.5;
    put(WaveGetLaneIndex()); put(WaveGetLaneCount()); put(WaveIsFirstLane()); put(WaveReadLaneFirst(value));
    put(WaveActiveAnyTrue(is_odd)); put(WaveActiveAllTrue(is_odd));
    put(WaveActiveAllEqual(number)); put(WaveActiveAllEqual(value & 4));
    put4(WaveActiveBallot(is_odd));
    put(WaveActiveSum(value)); put(WaveActiveProduct(value)); put(WaveActiveCountBits(is_odd)); put(WaveActiveBitXor(value));
    put(WaveActiveMin(int(value))); put(WaveActiveMax(int(value))); put(WaveActiveMin(value)); put(WaveActiveMax(value));
    put(WaveActiveBitAnd(value)); put(WaveActiveBitOr(value)); put(WaveActiveSum(number)); put(WaveActiveMin(number));
    put(WavePrefixSum(value)); put(WavePrefixProduct(value)); put(WavePrefixCountBits(is_odd));
    put(WaveReadLaneAt(value, is_odd ? 2 : 5));
}
