// dxc -T ps_6_0
float4 main(float4 position : SV_Position, nointerpolation float4 value : TEXCOORD1) : SV_Target {
    return value;
}
