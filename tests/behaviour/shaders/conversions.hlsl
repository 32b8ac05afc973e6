// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    uint word = operands[thread].x;
    float a = asfloat(word);
    put(int(a)); put(uint(a)); put(float(int(word))); put(float(word));
    put(f32tof16(a)); put(f16tof32(word)); put(f16tof32(f32tof16(a)));
}
