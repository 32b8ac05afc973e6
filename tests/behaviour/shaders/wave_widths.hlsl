// dxc -T cs_6_2 -enable-16bit-types
#include "results.hlsli"

StructuredBuffer<uint> values : register(t0);

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = values[lane];
    cursor = 6 * 4 * lane;
    uint64_t sum = WaveActiveSum(uint64_t(value) << 30);
    put(uint(sum)); put(uint(sum >> 32));
    put(uint(asuint16(WaveActiveMin(-int16_t(value)))));
    put(float(WaveActiveMax(half(value) * 0.5h)));
    put(float(WaveActiveSum(double(value) * 0.125)));
    put(WaveReadLaneAt(bool(value & 1), lane ^ 1));
}
