// dxc -T rootsig_1_0 -E v1_0
// dxc -T rootsig_1_1 -E v1_1
#define common "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_HULL_SHADER_ROOT_ACCESS)," \
               "RootConstants(num32BitConstants = 3, b1, space = 2, visibility = SHADER_VISIBILITY_VERTEX)," \
               "StaticSampler(s4, space = 5, addressV = TEXTURE_ADDRESS_CLAMP, mipLODBias = 1.5),"
#define v1_0 common "UAV(u6, space = 7)," \
             "DescriptorTable(CBV(b8, numDescriptors = 2), SRV(t9, space = 1, numDescriptors = unbounded, offset = 4))," \
             "DescriptorTable(Sampler(s0), visibility = SHADER_VISIBILITY_PIXEL)"
// The same, with what version 1.0 means spelt out.
#define v1_1 common "UAV(u6, space = 7, flags = DATA_VOLATILE)," \
             "DescriptorTable(CBV(b8, numDescriptors = 2, flags = DESCRIPTORS_VOLATILE | DATA_VOLATILE)," \
             "  SRV(t9, space = 1, numDescriptors = unbounded, offset = 4, flags = DESCRIPTORS_VOLATILE | DATA_VOLATILE))," \
             "DescriptorTable(Sampler(s0, flags = DESCRIPTORS_VOLATILE), visibility = SHADER_VISIBILITY_PIXEL)"
