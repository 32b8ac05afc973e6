// dxc -T ps_6_0
float4 main(uint covered : SV_Coverage, out uint kept : SV_Coverage) : SV_Target {
    kept = covered & 11;
    return covered;
}
