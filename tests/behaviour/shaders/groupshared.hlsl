// dxc -T cs_6_0
struct Entry {
    uint word;
    float number;
};

StructuredBuffer<uint> inputs : register(t0);
RWStructuredBuffer<uint4> results : register(u0);
RWStructuredBuffer<uint> scratch : register(u1);
groupshared Entry entries[32];
groupshared uint sums[32];

[numthreads(32, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    uint value = inputs[thread];
    entries[thread].word = value;
    entries[thread].number = value * 0.5;
    sums[thread] = value;
    scratch[thread] = 3 * value;
    AllMemoryBarrierWithGroupSync();
    [loop] for (uint step = 16; step; step >>= 1) {
        if (thread < step)
            sums[thread] += sums[thread + step];
        GroupMemoryBarrierWithGroupSync();
    }
    DeviceMemoryBarrier();
    uint mirror = 31 - thread;
    results[thread] = uint4(entries[mirror].word, asuint(entries[mirror].number), scratch[mirror], sums[0]);
}
