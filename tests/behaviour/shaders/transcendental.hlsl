// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    float a = asfloat(operands[thread].x);
    put(exp2(a)); put(log2(a)); put(sin(a)); put(cos(a));
}
