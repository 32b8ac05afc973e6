// dxc -T cs_6_0
RWStructuredBuffer<uint4> results : register(u0);

uint digits(uint3 id) { return id.x + 10 * id.y + 100 * id.z; }

[numthreads(4, 3, 2)]
void main(uint3 thread : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 in_group : SV_GroupThreadID,
          uint flattened : SV_GroupIndex) {
    results[thread.x + 8 * thread.y + 72 * thread.z] = uint4(digits(thread), digits(group), digits(in_group), flattened);
}
