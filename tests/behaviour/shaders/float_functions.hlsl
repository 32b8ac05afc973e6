// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    float a = asfloat(operands[thread].x), b = asfloat(operands[thread].y);
    put(tan(a)); put(asin(a)); put(acos(a)); put(atan(a)); put(sinh(a)); put(cosh(a)); put(tanh(a));
    put(isnan(a)); put(isinf(a)); put(isfinite(a)); put(a % b); put(a > b); put(a <= b);
}
