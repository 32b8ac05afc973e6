// dxc -T cs_6_7
#include "gather.hlsli"
#include "results.hlsli"

[numthreads(1, 1, 1)]
void main() {
    put(colours.SampleLevel(nearest, centre_of_texel_5, 0, offset).x);
    put(colours.Load(int3(texel_5, 0), offset).x);
    put(depths.SampleCmpLevel(less, centre_of_texel_5, reference, 0, offset));
}
