// dxc -T cs_6_6
RWByteAddressBuffer result : register(u0);

[WaveSize(32)]
[numthreads(64, 1, 1)]
void main() {
    result.Store(0, WaveGetLaneCount());
}
