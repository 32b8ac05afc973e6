// dxc -T vs_6_0
#include "packed.hlsli"

Varyings main(float4 position : POSITION, uint4 words : WORDS, int integer : INTEGER) {
    Varyings result = {position, 1, 2, 3, 4, words.xy, integer * 0.5, integer};
    return result;
}
