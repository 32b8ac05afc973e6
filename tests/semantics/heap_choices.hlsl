// dxc -T cs_6_6 -E carried
// dxc -T lib_6_6 -exports chosen
#include "buffers.hlsli"

[shader("compute")] [numthreads(1, 1, 1)] void carried() {
    ByteAddressBuffer buffer;
    uint last = ~0u, sum = 0;
    for (uint i = 1; i <= source.Load(0); i++) {
        uint id = source.Load(4 * i);
        if (id != last) {
            buffer = ResourceDescriptorHeap[id];
            last = id;
        }
        sum += buffer.Load(0);
    }
    results.Store(0, sum);
}

[shader("raygeneration")] void chosen() {
    ByteAddressBuffer buffer = ResourceDescriptorHeap[source.Load(4)];
    if (source.Load(0) == 3)
        buffer = ResourceDescriptorHeap[source.Load(12)];
    results.Store(0, buffer.Load(0));
}
