// dxc -T cs_6_0 -E roots
// dxc -T cs_6_2 -E half_roots -enable-16bit-types
// dxc -T cs_6_0 -E quad_lanes
// dxc -T cs_6_0 -E lane_count
// dxc -T vs_6_4 -E shading_rate
RWByteAddressBuffer data : register(u0);

[numthreads(1, 1, 1)]
void roots() {
    const float4 given = asfloat(data.Load4(0));
    data.Store4(0, asuint(float4(rsqrt(given.xy), given.zw / sqrt(given.xy))));
}

#if __HLSL_ENABLE_16_BIT
[numthreads(1, 1, 1)]
void half_roots() {
    const half4 given = (half4)asfloat(data.Load4(0));
    data.Store4(0, asuint(float4(rsqrt(given.xy), given.zw / sqrt(given.xy))));
}
#endif

// Each thread reads the lane that its word names. A thread whose word is 9 is inactive.
[numthreads(8, 1, 1)]
void quad_lanes(uint thread : SV_GroupIndex) {
    const uint lane = data.Load(4 * thread);
    if (lane != 9)
        data.Store(4 * thread, QuadReadLaneAt(10 + thread, lane));
}

[numthreads(1, 1, 1)]
void lane_count() {
    data.Store(0, WaveGetLaneCount() == data.Load(0));
    data.Store(4, WaveGetLaneCount() >= 4 && WaveGetLaneCount() <= 128);
}

float4 shading_rate(out uint rate : SV_ShadingRate) : SV_Position {
    rate = 5;
    return 1;
}
