// dxc -T ps_6_0 -E facing
// dxc -T ps_6_0 -E two_sources
// dxc -T ps_6_0 -E nearer
// dxc -T ps_6_0 -E early_depth
// dxc -T ps_6_1 -E view
uint facing(bool is_front : SV_IsFrontFace) : SV_Target {
    return is_front ? 0xffffffff : 0;
}

void two_sources(out float4 first : SV_Target0, out float4 second : SV_Target1) {
    first = float4(1, 2, 3, 4);
    second = float4(0.5, 0.25, 0, 1);
}

float nearer(centroid float4 position : SV_Position) : SV_DepthLessEqual {
    return position.z - 0.25;
}

RWByteAddressBuffer count : register(u1);

[earlydepthstencil] void early_depth() {
    count.InterlockedAdd(0, 1);
    discard;
}

uint view(uint id : SV_ViewID) : SV_Target {
    return 10 + id;
}
