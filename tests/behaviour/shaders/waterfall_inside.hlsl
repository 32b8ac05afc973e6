// dxc -T cs_6_0
StructuredBuffer<uint> values : register(t0);
RWStructuredBuffer<uint> sums : register(u0);

// DXC keeps the sum inside the loop by branching on dx.break.cond.
[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint value = values[lane], sum;
    for (;;) {
        if (WaveReadLaneFirst(value) == value) {
            sum = WaveActiveSum(value);
            break;
        }
    }
    sums[lane] = sum;
}
