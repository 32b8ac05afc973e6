// dxc -T cs_6_0
#include "operations.hlsli"

void put_double(double value) { uint low, high; asuint(value, low, high); put(low); put(high); }
void put_word(uint value) { put(value); put(0u); }
void put_bool(bool value) { put(value); put(0u); }

void operate(uint thread) {
    uint4 first = operands[2 * thread], second = operands[2 * thread + 1];
    double a = asdouble(first.x, first.y), b = asdouble(first.z, first.w), c = asdouble(second.x, second.y);
    put_double(a + b); put_double(a * b); put_double(a / b); put_double(fma(a, b, c));
    put_double(min(a, b)); put_double(max(a, b)); put_double(saturate(a)); put_double(b - abs(a));
    put_double(a + 0.1L); put_double(a < b ? c : a);
    put_bool(a == b); put_bool(a != b); put_bool(a < b); put_bool(a >= b);
    put_word(asuint(float(a))); put_word(int(a)); put_word(uint(a));
    put_double(int(first.x)); put_double(first.x); put_double(float(a));
}
