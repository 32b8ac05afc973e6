// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    uint a = operands[thread].x, b = operands[thread].y, c = operands[thread].z;
    int i = a, j = b, k = c;
    put(a + b); put(a - b); put(a * b); put(mad(i, j, k));
    put(mad(c, b, a)); put(-i); put(a / b); put(a % b);
    put(a & b); put(a | b); put(a ^ b); put(~a);
    put(a << b); put(a >> b); put(i >> b); put(a ? b : c);
    put(min(i, j)); put(max(i, j)); put(min(a, b)); put(max(a, b));
    put(i < j); put(i >= j); put(a < b); put(a >= b);
    put(a == b); put(a != b); put(countbits(a)); put(reversebits(a));
    put(firstbitlow(a)); put(firstbithigh(a)); put(firstbithigh(i)); put(msad4(a, uint2(b, 0), c).x);
}
