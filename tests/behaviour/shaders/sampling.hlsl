// dxc -T cs_6_0
#include "results.hlsli"

cbuffer Operands : register(b0) { float4 centre, corner, gradients, direction; }
SamplerState nearest : register(s0);
SamplerState smooth : register(s1);
SamplerState wrapping : register(s2);
Texture2D<float> plane : register(t0);
Texture2DArray<float> planes : register(t1);
Texture3D<float> volume : register(t2);
TextureCube<float> cube : register(t3);
TextureCubeArray<float> cubes : register(t4);
Texture1D<float> row : register(t5);

[numthreads(1, 1, 1)]
void main() {
    put(plane.SampleLevel(nearest, centre.xy, 0));
    put(plane.SampleLevel(nearest, centre.xy, 0, int2(1, -1)));
    put(plane.SampleLevel(nearest, centre.xy, centre.w));
    put(plane.SampleLevel(wrapping, centre.xy + 1, 0));
    put(plane.SampleLevel(smooth, corner.xy, 0));
    put(plane.SampleLevel(smooth, corner.xy, corner.z));
    put(plane.SampleGrad(nearest, centre.xy, gradients.xy, gradients.zw));
    put(planes.SampleLevel(nearest, centre.xyz, 0));
    put(volume.SampleLevel(nearest, centre.xyy, 0));
    put(cube.SampleGrad(nearest, direction.xyz, gradients.xyy, gradients.zwz));
    put(cubes.SampleLevel(nearest, direction, 0));
    put(row.SampleLevel(nearest, centre.x, 0));
}
