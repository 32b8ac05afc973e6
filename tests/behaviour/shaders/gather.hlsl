// dxc -T cs_6_0
#include "gather.hlsli"
#include "results.hlsli"

[numthreads(1, 1, 1)]
void main() {
    put4(colours.GatherRed(nearest, middle));
    put4(colours.GatherBlue(nearest, middle).wzyx);
    put4(colours.GatherGreen(nearest, middle, int2(1, -1)));
    put4(colours.GatherAlpha(nearest, middle, offset));
    put4(depths.GatherCmp(less, middle, reference));
    put4(depths.GatherCmp(less, middle, reference, offset));
    put(depths.SampleCmpLevelZero(less, centre_of_texel_5, reference));
    float below = depths.SampleCmpLevelZero(less, centre_of_texel_5, reference, int2(0, 1));
    put(below); put(below);
}
