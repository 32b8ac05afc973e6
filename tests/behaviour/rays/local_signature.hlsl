// dxc -T rootsig_1_1 -E LOCAL
#define LOCAL                                                                                                          \
    "RootFlags(LOCAL_ROOT_SIGNATURE), RootConstants(num32BitConstants = 1, b0, space = 1), SRV(t0, space = 1),"        \
    "DescriptorTable(SRV(t1, space = 1))"
