// dxc -T cs_6_0
StructuredBuffer<uint> values : register(t0);
RWStructuredBuffer<uint> sums : register(u0);

// The graph that older releases of DXC made of waterfall_inside.hlsl. Counting turns keeps the loop from being removed.
[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = values[lane], turns = 0;
    do {
        ++turns;
    } while (WaveReadLaneFirst(value) != value);
    sums[lane] = WaveActiveSum(value) + 100 * turns;
}
