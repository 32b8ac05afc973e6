// dxc -T cs_6_0
// The shape of a call of NVAPI: the operands and then the opcode go to a new structure, and the counter gives the result.
#include "buffers.hlsli"

struct Extension {
    uint opcode, unused[18], operand, padding[44];
};
RWStructuredBuffer<Extension> extension : register(u1);

[numthreads(1, 1, 1)] void main() {
    uint index = extension.IncrementCounter();
    extension[index].operand = source.Load(0);
    extension[index].opcode = 1;
    results.Store(0, extension.IncrementCounter());
}
