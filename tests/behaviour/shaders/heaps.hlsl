// dxc -T cs_6_6
#include "results.hlsli"

struct Word { uint value; };

cbuffer Operands : register(b0) { uint four; }

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    Texture2D<float> plane = ResourceDescriptorHeap[NonUniformResourceIndex(thread)];
    SamplerState addressing = SamplerDescriptorHeap[NonUniformResourceIndex(thread)];
    ConstantBuffer<Word> constants = ResourceDescriptorHeap[four];
    ByteAddressBuffer raw = ResourceDescriptorHeap[four + 1];
    StructuredBuffer<uint2> structured = ResourceDescriptorHeap[four + 2];
    Buffer<uint> typed = ResourceDescriptorHeap[7];
    Texture3D<uint> volume = ResourceDescriptorHeap[four + 4];
    RWTexture2D<float> image = ResourceDescriptorHeap[four + 5];
    RWByteAddressBuffer total = ResourceDescriptorHeap[four + 6];

    cursor = 24 * thread;
    put(plane.SampleLevel(addressing, float2(1.25, 0.5), 0));
    put(constants.value); put(raw.Load(4 * thread)); put(structured[thread].y); put(typed[thread]);
    put(volume[uint3(0, 0, thread)]);
    image[uint2(thread, 0)] = 90 + thread;
    total.InterlockedAdd(0, thread);
}
