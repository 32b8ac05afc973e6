// dxc -T cs_6_2 -enable-16bit-types
StructuredBuffer<uint16_t> halves : register(t0);
RWByteAddressBuffer results : register(u0);

[numthreads(1, 1, 1)] void main() {
    uint count, stride;
    halves.GetDimensions(count, stride);
    results.Store2(0, uint2(count, halves[2]));
}
