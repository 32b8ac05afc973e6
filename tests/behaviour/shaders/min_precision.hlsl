// dxc -T cs_6_0
#include "operations.hlsli"

void operate(uint thread) {
    int2 v = operands[thread].xy;
    min16float2 f = min16float2(v * 0.125);
    min16int2 i = min16int2(v);
    put(float(f.x * f.y)); put(float(f.x + 0.5)); put(int(i.x - i.y)); put(float(i.x - 1));
    put(i.x < i.y); put(int(max(i.x, -2))); put(int(i.x >> 1)); put(uint(min16uint(v.x) | 0x8000));
}
