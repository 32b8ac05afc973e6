// dxc -T cs_6_9
ByteAddressBuffer operands : register(t0);
RWByteAddressBuffer results : register(u0);

typedef vector<float, 7> Floats;
typedef vector<int, 7> Integers;

groupshared Floats kept;

[numthreads(1, 1, 1)] void main() {
    const Floats a = operands.Load<Floats>(0), b = operands.Load<Floats>(28);
    const Integers whole = (Integers)a;
    kept = mad(a, b, -a);
    GroupMemoryBarrierWithGroupSync();
    results.Store<Floats>(0, kept);
    results.Store<Floats>(28, select(a > b, floor(a), max(b, 0)));
    results.Store<Floats>(56, (Floats)((whole << 2) % 5));
    results.Store<float4>(84, float4(dot(a, b), a[whole[5]], any(a == b), all(b < 100)));
}
