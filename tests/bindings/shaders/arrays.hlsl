// dxc -T cs_6_0
ByteAddressBuffer some[2] : register(t3);
ByteAddressBuffer many[] : register(t5, space1);
RWByteAddressBuffer results : register(u0);

[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    uint bounded = some[NonUniformResourceIndex(thread)].Load(0);
    results.Store2(8 * thread, uint2(bounded, many[NonUniformResourceIndex(thread)].Load(0)));
}
