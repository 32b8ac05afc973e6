// dxc -T vs_6_0
#include "varyings.hlsli"

RWStructuredBuffer<uint> seen : register(u1);

Varyings main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    seen[3 * instance + vertex] = 100 * instance + vertex;
    Varyings result = {vertex == 1 ? 3 : -1, vertex == 2 ? -3 : 1, 0, 1, instance.xxxx};
    return result;
}
