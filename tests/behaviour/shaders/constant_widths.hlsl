// dxc -T cs_6_2 -enable-16bit-types
#include "results.hlsli"

cbuffer Constants : register(b0) {
    half2 halves;
    int16_t signed_short;
    uint16_t4 shorts;
    uint16_t last_short;
    double2 doubles;
    uint64_t wide;
    bool flag;
}

[numthreads(1, 1, 1)]
void main() {
    put(float(halves.x)); put(float(halves.y));
    put(int(signed_short)); put(uint(shorts.x)); put(uint(last_short));
    put(float(doubles.y));
    put(uint(wide)); put(uint(wide >> 32)); put(flag);
}
