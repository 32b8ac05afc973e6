// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    uint a = operands[thread].x, b = operands[thread].y, c = operands[thread].z;
    int i = a, j = b;
    put(i / j); put(i % j); put(i / -3); put(i % 3); put(abs(i));
    put(i > j); put(a <= b); put(uint(a > b)); put(float(i <= j));
    put(and(a < b, b < c)); put(or(a == b, b == c)); put((a < c) != (b < c));
    uint2 sum = AddUint64(uint2(a, b), uint2(c, a));
    put(sum.x); put(sum.y);
    put(msad4(a, uint2(b, c), 1).y);
}
