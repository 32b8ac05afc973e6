// dxc -T cs_6_0
#include "results.hlsli"

cbuffer Operands : register(b0) { uint index; }
Buffer<float4> colours : register(t0);
Buffer<int4> integers : register(t1);
RWBuffer<uint> words : register(u1);
RWBuffer<float4> vectors : register(u2);

[numthreads(1, 1, 1)]
void main() {
    put4(colours[index]);
    put4(integers[index]);
    uint count;
    colours.GetDimensions(count); put(count);
    words.GetDimensions(count); put(count);
    put(words[index]);
    words[index] += 1;
    vectors[index] = vectors[index].wzyx;
}
