// dxc -T cs_6_5 -E partitions
// dxc -T cs_6_7 -E quad_votes
// dxc -T cs_6_6 -E sized
// dxc -T cs_6_6 -E row_derivatives
// dxc -T cs_6_6 -E block_derivatives
#include "buffers.hlsli"

[numthreads(8, 1, 1)] void partitions(uint thread : SV_GroupIndex) {
    uint key = source.Load(4 * thread);
    if (key == 0)
        return;
    uint4 peers = WaveMatch(key);
    results.Store4(16 * thread, uint4(peers.x, WaveMultiPrefixSum(thread + 1, peers),
                                      WaveMultiPrefixProduct(float(thread + 2), peers),
                                      WaveMultiPrefixCountBits(thread != 2, peers)));
}

[numthreads(8, 1, 1)] void quad_votes(uint thread : SV_GroupIndex) {
#if __SHADER_TARGET_MINOR >= 7
    uint bits = source.Load(4 * thread);
    results.Store(4 * thread, QuadAny(bits & 1) + 2 * QuadAll(bits & 2));
#endif
}

#if __SHADER_TARGET_MINOR >= 6
[WaveSize(8)] [numthreads(16, 1, 1)] void sized() { results.Store(0, WaveGetLaneCount()); }

void store_derivatives(uint thread) {
    float value = source.Load(4 * thread);
    results.Store2(8 * thread, int2(ddx_fine(value), ddy_fine(value)));
}
[numthreads(8, 1, 1)] void row_derivatives(uint thread : SV_GroupIndex) { store_derivatives(thread); }
[numthreads(4, 2, 1)] void block_derivatives(uint thread : SV_GroupIndex) { store_derivatives(thread); }
#endif
