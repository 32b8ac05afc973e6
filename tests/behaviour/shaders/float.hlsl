// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    float3 v = asfloat(operands[thread].xyz);
    float a = v.x, b = v.y, c = v.z;
    put(a + b); put(a - b); put(a * b); put(a / b);
    put(mad(a, b, c)); put(min(a, b)); put(max(a, b)); put(saturate(a));
    put(-a); put(abs(a)); put(b - abs(a)); put(saturate(a * b));
    put(a == b); put(a != b); put(a < b); put(a >= b);
    put(round(a)); put(floor(a)); put(ceil(a)); put(trunc(a));
    put(sqrt(a)); put(rsqrt(a)); put(rcp(a)); put(frac(a));
    put(dot(v.xz, v.yz)); put(dot(v, float3(a, b, -c))); put(dot(float4(v, 2), float4(a, b, -c, 3))); put(frac(a) < 1);
}
