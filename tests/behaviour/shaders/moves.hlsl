// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    float2 pair = asfloat(operands[thread].xy);
    uint c = operands[thread].z;
    put(c ? pair.x : pair.y);
    float merged = pair.y;
    [branch] if (c & 1)
        merged = pair.x;
    put(merged);
    float array[2] = {pair};
    put(array[c & 1]);
}
