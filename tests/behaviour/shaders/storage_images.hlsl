// dxc -T cs_6_0
cbuffer Operands : register(b0) { uint3 at; }
RWTexture2D<float4> plane : register(u1);
RWTexture1DArray<uint> rows : register(u2);
RWTexture2DArray<int> planes : register(u3);
RWTexture3D<float> volume : register(u4);
RWTexture1D<unorm float4> colours : register(u5);

[numthreads(1, 1, 1)]
void main() {
    plane[at.xy] = plane[at.xy].wzyx;
    rows[at.xz] += 100;
    planes[at] = -planes[at];
    volume[at] *= 0.5;
    colours[at.x] = float4(-1, 2, 0.2, 1);
}
