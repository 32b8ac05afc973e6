// dxc -T cs_6_0
RWStructuredBuffer<float> levels : register(u0);
TextureCube<float> cube : register(t0);
SamplerState nearest : register(s0);

[numthreads(3, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    levels[thread] = cube.SampleLevel(nearest, float3(1, 0, 0), levels[thread]);
}
