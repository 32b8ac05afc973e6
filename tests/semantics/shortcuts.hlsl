// dxc -T cs_6_2 -E halves -enable-16bit-types
// dxc -T cs_6_0 -E quads
#include "buffers.hlsli"

#ifdef __HLSL_ENABLE_16_BIT
[numthreads(1, 1, 1)] void halves() {
    uint4 words = source.Load4(0);
    half2 pair = half2(f16tof32(words.x), f16tof32(words.x >> 16));
    results.Store(0, f32tof16(pair.x - pair.y) | f32tof16(-pair.y) << 16);
    results.Store3(4, f32tof16(f16tof32(words.yzw)));
}
#endif

[numthreads(8, 1, 1)] void quads() {
    uint lane = WaveGetLaneIndex(), first = lane & ~3, value = lane + source.Load(0);
    uint4 within = uint4(WaveReadLaneAt(value, first), WaveReadLaneAt(value, first | 1),
                         WaveReadLaneAt(value, first | 2), WaveReadLaneAt(value, first | 3));
    uint2 beyond = uint2(WaveReadLaneAt(value, first | 4), WaveReadLaneAt(value, lane | 1));
    results.Store(4 * lane, dot(within, uint4(100000, 10000, 1000, 100)) + dot(beyond, uint2(10, 1)));
}
