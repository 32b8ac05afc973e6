// dxc -T cs_6_6
#include "results.hlsli"

cbuffer Operands : register(b0) { uint64_t operand; float expected, replacement; }
RWByteAddressBuffer raw : register(u1);
RWStructuredBuffer<int64_t> structured : register(u2);
RWTexture2D<uint64_t> image : register(u3);
groupshared uint64_t total;

void put64(uint64_t value) { put(uint(value)); put(uint(value >> 32)); }

[numthreads(1, 1, 1)]
void main() {
    uint64_t old;
    raw.InterlockedAdd64(0, operand, old); put64(old);
    total = operand;
    InterlockedAdd(total, operand); put64(total);
    InterlockedMax(structured[0], int64_t(operand));
    InterlockedMax(image[uint2(0, 0)], operand, old); put64(old);
    float old_float;
    raw.InterlockedCompareExchangeFloatBitwise(8, expected, replacement, old_float); put(old_float);
}
