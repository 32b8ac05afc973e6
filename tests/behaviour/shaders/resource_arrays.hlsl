// dxc -T cs_6_0
#include "results.hlsli"

struct Word { uint value; };

cbuffer Operands : register(b0) { uint two; }
ConstantBuffer<Word> constants[4] : register(b1);
SamplerState samplers[4] : register(s2);
Texture2D<float> textures[4] : register(t3);
ByteAddressBuffer raw[] : register(t5, space1);
Buffer<uint> typed[] : register(t0, space2);
RWStructuredBuffer<uint> counted[4] : register(u1);
RWTexture2D<uint> images[4] : register(u0, space3);

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    cursor = 32 * thread;
    float2 outside = float2(1.25, 0.5);
    put(textures[two].SampleLevel(samplers[0], outside, 0));
    put(textures[NonUniformResourceIndex(thread)].SampleLevel(samplers[0], outside, 0));
    put(textures[1].SampleLevel(samplers[NonUniformResourceIndex(thread)], outside, 0));
    put(raw[NonUniformResourceIndex(thread)].Load(0));
    put(typed[NonUniformResourceIndex(thread)][0]);
    put(constants[NonUniformResourceIndex(thread)].value);
    put(counted[NonUniformResourceIndex(thread)].IncrementCounter());
    put(raw[3].Load(0));
    counted[NonUniformResourceIndex(thread)][0] = thread + 1;
    InterlockedAdd(images[NonUniformResourceIndex(thread)][uint2(0, 0)], thread);
}
