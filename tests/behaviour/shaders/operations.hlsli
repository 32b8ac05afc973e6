// The frame for check_operations(): a shader defines operate() and puts one result for each operation.
#include "results.hlsli"

StructuredBuffer<uint4> operands : register(t0);

void operate(uint thread);

[numthreads(64, 1, 1)]
void main(uint thread : SV_DispatchThreadID) {
    cursor = thread * 512;
    operate(thread);
}
