// dxc -T lib_6_9
globallycoherent RWStructuredBuffer<uint> shared_word : register(u0);
reordercoherent RWStructuredBuffer<uint> reordered_word : register(u1);
RWTexture2D<uint64_t> texels[2] : register(u2);

struct Data {
    uint word;
};

[shader("raygeneration")] void caller() {
    Data data = {shared_word[0]};
    CallShader(0, data);
    reordered_word[0] = shared_word[0];
}

[shader("callable")] void callee(inout Data data) {
    shared_word[0] = data.word + 1;
    DeviceMemoryBarrier();
}

[shader("raygeneration")] void reader() {
    reordered_word[0] += 1;
}

[shader("raygeneration")] void wide() {
    texels[1][uint2(1, 0)] = texels[1][uint2(0, 0)] + 1;
    InterlockedAdd(texels[1][uint2(0, 0)], 0x100000001ull);
    texels[0][uint2(0, 0)] = texels[0][uint2(1, 0)] + 1;
}

[shader("raygeneration")] void wide_status() {
    uint status;
    uint64_t texel = texels[1].Load(int2(0, 0), status);
    InterlockedAdd(texels[0][uint2(0, 0)], CheckAccessFullyMapped(status) ? texel : 1);
}
