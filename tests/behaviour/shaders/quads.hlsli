#include "results.hlsli"

StructuredBuffer<uint> values : register(t0);

[numthreads(WIDTH, 8 / WIDTH, 1)]
void main(uint thread : SV_GroupIndex) {
    float value = values[thread];
    cursor = 6 * 4 * thread;
    put(QuadReadAcrossX(value)); put(QuadReadAcrossY(value)); put(QuadReadAcrossDiagonal(value));
    put(QuadReadLaneAt(value, 2)); put(ddx_fine(value)); put(ddy_fine(value));
}
