// dxc -T cs_6_8
RWByteAddressBuffer result : register(u0);

[WaveSize(16, 64, 32)]
[numthreads(64, 1, 1)]
void main() {
    result.Store(0, WaveGetLaneCount());
}
