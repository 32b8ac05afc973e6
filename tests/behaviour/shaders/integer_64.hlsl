// dxc -T cs_6_0
#include "operations.hlsli"

uint64_t join(uint2 halves) { return uint64_t(halves.y) << 32 | halves.x; }
void put64(uint64_t value) { put(uint(value)); put(uint(value >> 32)); }

void operate(uint thread) {
    uint64_t a = join(operands[2 * thread].xy), b = join(operands[2 * thread].zw);
    int64_t i = a, j = b;
    put64(a + b); put64(a - b); put64(a * b); put64(a / b); put64(i / j); put64(i % j);
    put64(a << b); put64(a >> b); put64(i >> j); put64(min(i, j)); put64(max(a, b)); put64(i < j ? ~0u : 0u);
    put64(a ^ 0x8000000100000002ull); put64(int64_t(int(a)));
    put64(countbits(a)); put64(reversebits(a)); put64(firstbitlow(a)); put64(firstbithigh(a));
    put64(uint(firstbithigh(i))); put64(asuint(float(i)));
}
