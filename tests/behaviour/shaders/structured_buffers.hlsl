// dxc -T cs_6_0
#include "results.hlsli"

struct Record {
    uint tag;
    float3 position;
    uint list[3];
};

cbuffer Operands : register(b0) { uint index, element; }
StructuredBuffer<Record> source : register(t0);
RWStructuredBuffer<Record> destination : register(u1);

[numthreads(1, 1, 1)]
void main() {
    put4(uint4(source[index].tag, asuint(source[index].position)));
    put(source[index].list[element]);
    uint count, stride;
    source.GetDimensions(count, stride); put(count);
    destination.GetDimensions(count, stride); put(count);
    destination[index].position = source[index].position.zyx;
    destination[index].list[element] = source[index].tag;
}
