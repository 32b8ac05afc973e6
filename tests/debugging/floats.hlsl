// dxc -T cs_6_0
RWByteAddressBuffer data : register(u0);

// The test has this shader as assembly too.
[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float2 given = asfloat(data.Load2(8 * id));
    data.Store(8 * id, asuint(sqrt(given.x / given.y)));
}
