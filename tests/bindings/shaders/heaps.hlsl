// dxc -T cs_6_6
struct Word { uint value; };

[numthreads(1, 1, 1)]
void main() {
    ConstantBuffer<Word> two = ResourceDescriptorHeap[1];
    ByteAddressBuffer raw = ResourceDescriptorHeap[two.value];
    Buffer<uint> typed = ResourceDescriptorHeap[3];
    Texture2D<float> image = ResourceDescriptorHeap[4];
    RWStructuredBuffer<uint> counted = ResourceDescriptorHeap[5];
    RWByteAddressBuffer results = ResourceDescriptorHeap[6];
    SamplerState repeat = SamplerDescriptorHeap[two.value];
    uint slot = counted.IncrementCounter();
    counted[slot] = 77;
    results.Store4(0, uint4(raw.Load(4), typed[1], image.SampleLevel(repeat, float2(1.25, 0.5), 0), slot));
}
