// dxc -T cs_6_0
#include "results.hlsli"
#include "shapes.hlsli"

cbuffer Operands : register(b0) { uint level; }

[numthreads(1, 1, 1)]
void main() {
    uint x, y, z, w;
    plane.GetDimensions(level, x, y, w); put4(uint4(x, y, 0, w));
    row.GetDimensions(level, x, w); put4(uint4(x, 0, 0, w));
    rows.GetDimensions(level, x, y, w); put4(uint4(x, y, 0, w));
    planes.GetDimensions(level, x, y, z, w); put4(uint4(x, y, z, w));
    volume.GetDimensions(level, x, y, z, w); put4(uint4(x, y, z, w));
    cube.GetDimensions(level, x, y, w); put4(uint4(x, y, 0, w));
    cubes.GetDimensions(level, x, y, z, w); put4(uint4(x, y, z, w));
    multisampled.GetDimensions(x, y, w); put4(uint4(x, y, 0, w));
    storage.GetDimensions(x, y, z); put4(uint4(x, y, z, 1));
}
