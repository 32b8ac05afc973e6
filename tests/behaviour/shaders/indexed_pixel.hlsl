// dxc -T ps_6_0
float4 main(float4 position : SV_Position, float list[4] : LIST) : SV_Target {
    return list[uint(position.x)];
}
