// dxc -T cs_6_7
// This is valid HLSL that d3dspv refuses: an atomic operation on a multisampled texture.
RWTexture2DMS<uint> counts : register(u0);

[numthreads(1, 1, 1)]
void main() {
    InterlockedAdd(counts[uint2(0, 0)], 1);
}
