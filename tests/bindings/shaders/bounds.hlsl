// dxc -T cs_6_0
ByteAddressBuffer raw : register(t0);
Buffer<uint> typed : register(t2);
RWByteAddressBuffer results : register(u0);
RWStructuredBuffer<uint> words : register(u1);

[numthreads(1, 1, 1)]
void main() {
    uint4 sizes;
    raw.GetDimensions(sizes.x);
    typed.GetDimensions(sizes.y);
    words.GetDimensions(sizes.z, sizes.w);
    results.Store3(0, sizes.xyz);
    results.Store4(12, uint4(raw.Load(sizes.x - 4), raw.Load(sizes.x), typed[sizes.y - 1], typed[sizes.y]));
    words[sizes.z - 1] = 8;
    words[sizes.z] = 9;
}
