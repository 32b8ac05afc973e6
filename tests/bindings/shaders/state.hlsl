// dxc -T ps_6_0
void main(out float4 first : SV_Target0, out float4 second : SV_Target1) {
    first = float4(GetRenderTargetSampleCount() / 8.0, 0.25, 0.75, 1);
    second = float4(0.5, 1, 0, 0.25);
}
