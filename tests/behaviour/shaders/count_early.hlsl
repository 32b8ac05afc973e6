// dxc -T ps_6_0
RWByteAddressBuffer count : register(u1);

[earlydepthstencil]
float4 main() : SV_Target {
    count.InterlockedAdd(0, 1);
    return 1;
}
