// dxc -T cs_6_0
#include "buffers.hlsli"

[noinline] uint first_divisor(uint number, inout uint steps) {
    for (uint divisor = 2; divisor < number; ++divisor) {
        ++steps;
        if (number % divisor == 0)
            return divisor;
    }
    return 0;
}

[numthreads(1, 1, 1)] void main() {
    uint steps = 0;
    uint2 divisors = uint2(first_divisor(source.Load(0), steps), first_divisor(source.Load(4), steps));
    results.Store3(0, uint3(divisors, steps));
}
