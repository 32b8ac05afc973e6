// dxc -T cs_6_2 -enable-16bit-types
#include "operations.hlsli"

void operate(uint thread) {
    uint2 words = operands[thread].xy;
    half a = asfloat16(uint16_t(words.x)), b = asfloat16(uint16_t(words.y));
    put(float(a)); put(float(a + b)); put(float(a * b)); put(float(min(a, b))); put(float(saturate(a)));
    put(float(floor(a))); put(float(sqrt(a))); put(float(a * -1.5h)); put(a < b); put(int(a));
    put(uint(asuint16(half(f16tof32(words.x))))); put(float(dot(half2(a, b), half2(a, -b))));
}
