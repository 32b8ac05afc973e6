// dxc -T cs_6_0
#include "results.hlsli"

cbuffer Operands : register(b0) { uint load_offset, store_offset, word_index; }
ByteAddressBuffer source : register(t0);
RWByteAddressBuffer destination : register(u1);

[numthreads(1, 1, 1)]
void main() {
    uint4 words = source.Load4(load_offset);
    put4(words);
    put(source.Load(4 * word_index));
    uint size;
    source.GetDimensions(size); put(size);
    destination.GetDimensions(size); put(size);
    destination.Store3(store_offset, words.zyx);
    put(destination.Load2(store_offset).y);
}
