// dxc -T lib_6_3 -Zi -Qembed_debug
#include "lines.hlsli"

RWByteAddressBuffer numbers : register(u2, space3);

[shader("raygeneration")]
void first() {
    uint quotient = numbers.Load(0) / numbers.Load(4);
    numbers.Store(8, quotient);
    numbers.Store(12, asuint(halved(asfloat(numbers.Load(12)))));
}

[shader("raygeneration")]
void second() {
    numbers.Store(0, asuint(sqrt(asfloat(numbers.Load(0)))));
}
