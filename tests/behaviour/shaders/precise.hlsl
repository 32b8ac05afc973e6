// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    float3 v = asfloat(operands[thread].xyz);
    // DXC removes a product with a constant zero even here, so this zero is an operand that does not vary.
    precise float4 result = {v.x * v.y + v.z, (v.x + v.y) - v.x, (v.x + 1e8) - 1e8, v.x * asfloat(operands[thread].w)};
    put4(result);
}
