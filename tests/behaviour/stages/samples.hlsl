// dxc -T ps_6_0 -E centroid_position
// dxc -T ps_6_0 -E sample_position
// dxc -T ps_6_0 -E sample_input
// dxc -T ps_6_0 -E sample_coverage
// dxc -T ps_6_0 -E pixel_coverage
// dxc -T ps_6_0 -E write_coverage
// dxc -T ps_6_0 -E write_alpha
RWByteAddressBuffer results : register(u1);

void centroid_position(centroid float4 position : SV_Position) {
    results.Store2(0, asuint(position.xy));
}

void sample_position(sample float4 position : SV_Position) {
    results.Store(4 * uint(4 * position.y), asuint(position.x));
}

void sample_input(float4 position : SV_Position, sample float4 uv : TEXCOORD1) {
    results.Store(4 * uint(4 * uv.y), asuint(uv.x));
}

void sample_coverage(uint index : SV_SampleIndex, uint coverage : SV_Coverage) {
    results.Store(4 * index, coverage);
}

void pixel_coverage(uint coverage : SV_Coverage) {
    results.Store(0, coverage);
}

float4 write_coverage(out uint coverage : SV_Coverage) : SV_Target {
    coverage = 0xfffffff7;
    return float4(1, 0, 0, 0);
}

float4 write_alpha() : SV_Target {
    return float4(1, 0, 0, 0);
}
