// dxc -T cs_6_0
globallycoherent RWByteAddressBuffer total : register(u0);
RWStructuredBuffer<uint> tickets : register(u1);

[numthreads(64, 1, 1)]
void main() {
    uint ticket;
    total.InterlockedAdd(0, 1, ticket);
    tickets[tickets.IncrementCounter()] = ticket;
}
