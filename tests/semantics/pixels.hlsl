// dxc -T ps_6_0 -E target_samples
// dxc -T ps_6_0 -E ordered
// dxc -T ps_6_0 -E divergent
// dxc -T ps_6_0 -E clamped_level
// dxc -T ps_6_7 -E helpers_join
// dxc -T ps_6_0 -E inner_coverage
// dxc -T ps_6_1 -E weights
// dxc -T ps_6_4 -E rate
// dxc -T ps_6_1 -E view
struct Pixel {
    float4 position : SV_Position;
    float4 uv : TEXCOORD1;
};

RasterizerOrderedByteAddressBuffer history : register(u1);
Texture2D<float> levels : register(t0);
SamplerState nearest : register(s0);

float4 target_samples(Pixel pixel) : SV_Target {
    return float4(GetRenderTargetSampleCount(), GetRenderTargetSamplePosition(uint(pixel.position.x)), 0);
}

// Each triangle appends digits in a loop, but the third leaves early.
float4 ordered(uint primitive : SV_PrimitiveID) : SV_Target {
    if (primitive == 2)
        return 0;
    [loop] for (uint i = 0; i <= primitive; ++i)
        history.Store(0, history.Load(0) * 10 + primitive + 1);
    return 1;
}

float4 divergent(Pixel pixel) : SV_Target {
    [branch] if (pixel.position.x + pixel.position.y < 1.5)
        return float4(ddx_fine(pixel.uv.x), levels.Sample(nearest, pixel.uv.xy), levels.SampleBias(nearest, pixel.uv.xy, 1), 1);
    return 0;
}

float4 clamped_level(Pixel pixel) : SV_Target { return levels.Sample(nearest, pixel.uv.xy, 0, 2); }

#if __SHADER_TARGET_MINOR >= 7
[WaveOpsIncludeHelperLanes] float4 helpers_join() : SV_Target { return WaveActiveCountBits(true) >= 4; }
#endif

float4 inner_coverage(uint covered : SV_InnerCoverage) : SV_Target { return covered; }

#if __SHADER_TARGET_MINOR >= 1
float4 weights(float4 position : SV_Position, nointerpolation float4 uv : TEXCOORD1,
               centroid noperspective float3 weight : SV_Barycentrics) : SV_Target {
    return uv + GetAttributeAtVertex(uv, 2) * weight.z;
}

float4 view(uint id : SV_ViewID) : SV_Target { return id + 1; }
#endif

#if __SHADER_TARGET_MINOR >= 4
float4 rate(uint given : SV_ShadingRate) : SV_Target { return given; }
#endif
