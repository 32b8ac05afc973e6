// dxc -T ps_6_0
#include "packed.hlsli"

void main(Varyings input, out float4 floats : SV_Target0, out uint4 words : SV_Target1, out int integer : SV_Target2) {
    floats = float4(input.single, input.pair.yx, input.position.z);
    words = uint4(input.words, asuint(input.number), 0);
    integer = input.integer;
}
