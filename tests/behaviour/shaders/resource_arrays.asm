cs_5_1
dcl_globalFlags refactoringAllowed
dcl_constantbuffer CB0[0:0][1], immediateIndexed, space=0
dcl_constantbuffer CB1[1:4][1], dynamicIndexed, space=0
dcl_sampler S0[2:5], mode_default, space=0
dcl_resource_texture2d (float,float,float,float) T0[3:6], space=0
dcl_resource_raw T1[5:*], space=1
dcl_resource_buffer (uint,uint,uint,uint) T2[0:*], space=2
dcl_uav_structured U0[0:0], 32, space=0
dcl_uav_structured_opc U1[1:4], 4, space=0
dcl_uav_typed_texture2d (uint,uint,uint,uint) U2[0:3], space=3
dcl_input vThreadIDInGroupFlattened
dcl_temps 2
dcl_thread_group 4, 1, 1
mov r0.x, vThreadIDInGroupFlattened.x
mov r0.y, CB0[0][0].x
sample_l r1.x, l(1.250000, 0.500000, 0.000000, 0.000000), T0[r0.y + 3].xyzw, S0[2], l(0.000000)
sample_l r1.y, l(1.250000, 0.500000, 0.000000, 0.000000), T0[r0.x + 3].yxzw {nonuniform}, S0[2], l(0.000000)
sample_l r1.z, l(1.250000, 0.500000, 0.000000, 0.000000), T0[4].yzxw, S0[r0.x + 2] {nonuniform}, l(0.000000)
ld_raw r1.w, l(0), T1[r0.x + 5].xxxx {nonuniform}
store_structured U0[0].xyzw, r0.x, l(0), r1.xyzw
ld r1.x, l(0, 0, 0, 0), T2[r0.x + 0].xyzw {nonuniform}
mov r1.y, CB1[r0.x + 1][0].x {nonuniform}
imm_atomic_alloc r1.z, U1[r0.x + 1] {nonuniform}
ld_raw r1.w, l(0), T1[8].xxxx
store_structured U0[0].xyzw, r0.x, l(16), r1.xyzw
iadd r0.y, r0.x, l(1)
store_structured U1[r0.x + 1].x {nonuniform}, l(0), l(0), r0.y
atomic_iadd U2[r0.x + 0] {nonuniform}, l(0, 0, 0, 0), r0.x
ret
