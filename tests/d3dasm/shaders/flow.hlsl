// dxc -T cs_6_0
RWStructuredBuffer<uint> results : register(u2, space1);
Texture2D<float> images[] : register(t3);
groupshared uint counters[4];
static const float weights[3] = {0.25, 1.0 / 3, 2};

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint sum = 0;
    [loop] for (uint i = 0; i < id; ++i)
        sum += results[i];
    uint before;
    [forcecase] switch (sum) {
    case 1: InterlockedMax(counters[id], sum, before); break;
    case 7: InterlockedCompareExchange(counters[1], 2, sum, before); break;
    default: before = counters[0]; break;
    }
    float own[2] = {images[id][uint2(0, 0)], weights[id]};
    precise float scaled = own[sum] * 3;
    results[id] = scaled < 1 ? before : (uint)scaled;
}
