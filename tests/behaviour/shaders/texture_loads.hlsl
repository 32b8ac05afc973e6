// dxc -T cs_6_0
#include "results.hlsli"
#include "shapes.hlsli"

cbuffer Operands : register(b0) { int4 at; }

[numthreads(1, 1, 1)]
void main() {
    put4(plane.Load(at.xyw));
    put(plane.Load(at.xyw, int2(2, -1)).x); put(row.Load(at.xw)); put(rows.Load(at.xzw));
    put(planes.Load(at)); put(volume.Load(at));
    put4(multisampled.Load(at.xy, at.z).wzyx);
}
