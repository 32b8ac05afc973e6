// dxc -T cs_6_2 -enable-16bit-types
#include "operations.hlsli"

void put16(uint16_t value) { put(uint(value)); }

void operate(uint thread) {
    uint16_t a = uint16_t(operands[thread].x), b = uint16_t(operands[thread].y);
    int16_t i = a, j = b;
    put16(a + b); put16(a * b); put(int(asint16(uint16_t(a - b)))); put16(a / b); put16(i % j);
    put16(a << b); put16(i >> j); put16(min(i, j)); put16(max(a, b)); put(i < j); put16(i + int16_t(-3));
    put(countbits(a)); put16(reversebits(a)); put(firstbitlow(a)); put(firstbithigh(a));
    put(float(i)); put(float(a));
}
