// dxc -T cs_6_0
#include "results.hlsli"

AppendStructuredBuffer<uint> appended : register(u1);
ConsumeStructuredBuffer<uint> consumed : register(u2);
RWStructuredBuffer<uint> counted : register(u3);

[numthreads(1, 1, 1)]
void main() {
    uint value = consumed.Consume();
    appended.Append(value);
    put(value); put(consumed.Consume()); put(counted.DecrementCounter());
}
