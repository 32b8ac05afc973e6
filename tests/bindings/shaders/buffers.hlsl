// dxc -T cs_6_0
struct Pair { uint first, second; };

cbuffer Constants : register(b1, space2) { uint4 rows[2]; }
ByteAddressBuffer raw : register(t0);
StructuredBuffer<Pair> pairs : register(t1);
Buffer<uint> typed : register(t2);
RWByteAddressBuffer results : register(u0);
RWStructuredBuffer<uint> counted : register(u1);

[numthreads(1, 1, 1)]
void main() {
    uint one = rows[0].x;
    results.Store4(0, uint4(rows[0].y, rows[one].z, raw.Load2(4)));
    uint slot = counted.IncrementCounter();
    uint old;
    counted[slot] = 77;
    InterlockedAdd(counted[0], 5, old);
    results.Store4(16, uint4(pairs[one].second, typed[one], slot, old));
}
