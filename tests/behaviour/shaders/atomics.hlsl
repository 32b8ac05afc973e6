// dxc -T cs_6_0
#include "results.hlsli"

cbuffer Operands : register(b0) { uint one, six, minus_two, nine; }
RWByteAddressBuffer raw : register(u1);
RWStructuredBuffer<uint2> structured : register(u2);
RWBuffer<uint> typed : register(u3);
RWTexture2D<int> image : register(u4);
groupshared uint words[2];
groupshared int integers[2];

[numthreads(1, 1, 1)]
void main() {
    uint old, offset = 4 * one;
    int signed_old;
    raw.InterlockedAdd(offset, six, old); put(old);
    raw.InterlockedAnd(offset, six, old); put(old);
    raw.InterlockedOr(offset, nine, old); put(old);
    raw.InterlockedXor(offset, six, old); put(old);
    raw.InterlockedMin(offset, int(minus_two), signed_old); put(signed_old);
    raw.InterlockedMax(offset, int(six), signed_old); put(signed_old);
    raw.InterlockedMax(offset, minus_two, old); put(old);
    raw.InterlockedMin(offset, nine, old); put(old);
    raw.InterlockedExchange(offset, six, old); put(old);
    raw.InterlockedCompareExchange(offset, nine, minus_two, old); put(old);
    raw.InterlockedCompareExchange(offset, six, nine, old); put(old);

    // The variable's type says whether min and max are signed, so the value moves between two.
    words[one] = 5;
    InterlockedAdd(words[one], six, old); put(old);
    InterlockedAnd(words[one], six, old); put(old);
    InterlockedOr(words[one], nine, old); put(old);
    InterlockedXor(words[one], six, old); put(old);
    integers[one] = words[one];
    InterlockedMin(integers[one], int(minus_two), signed_old); put(signed_old);
    InterlockedMax(integers[one], int(six), signed_old); put(signed_old);
    words[one] = integers[one];
    InterlockedMax(words[one], minus_two, old); put(old);
    InterlockedMin(words[one], nine, old); put(old);
    InterlockedExchange(words[one], six, old); put(old);
    InterlockedCompareExchange(words[one], nine, minus_two, old); put(old);
    InterlockedCompareExchange(words[one], six, nine, old); put(old);
    put(words[one]);

    InterlockedAdd(structured[one].y, six);
    InterlockedXor(structured[one].y, nine);
    InterlockedMax(typed[one], six);
    InterlockedCompareStore(typed[one], six, nine);
    InterlockedMin(image[one.xx], int(minus_two), signed_old); put(signed_old);
    InterlockedAdd(image[one.xx], int(nine));
}
