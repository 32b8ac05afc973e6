// dxc -T cs_6_0 -E first_word
// dxc -T cs_6_0 -E two_words
// dxc -T cs_6_0 -E indexed
// dxc -T cs_6_0 -E counted
RWByteAddressBuffer result : register(u0);

[numthreads(64, 1, 1)]
void first_word(uint thread : SV_GroupIndex) {
    result.Store(0, WaveActiveBallot(thread > 2).x);
}

[numthreads(64, 1, 1)]
void two_words(uint thread : SV_GroupIndex) {
    result.Store3(0, uint3(WaveActiveBallot(thread > 2).x, WaveActiveBallot(thread > 3).xy));
}

[numthreads(64, 1, 1)]
void indexed(uint thread : SV_GroupIndex) {
    result.Store(0, WaveActiveBallot(thread > 2)[thread / 32]);
}

[numthreads(64, 1, 1)]
void counted(uint thread : SV_GroupIndex) {
    result.Store2(0, uint2(WaveActiveCountBits(thread > 2), WavePrefixCountBits(thread > 3)));
}
