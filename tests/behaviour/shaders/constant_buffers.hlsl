// dxc -T cs_6_0
#include "results.hlsli"

cbuffer Operands : register(b0) { uint index; }
cbuffer Table : register(b1) { uint4 table[4]; }
cbuffer Pair : register(b2) { uint4 first, second; }

[numthreads(1, 1, 1)]
void main() {
    put4(table[1].wzxx);
    put4(table[index + 1]);
    put4(second);
}
