cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_typed_texture2d (float,float,float,float) u1
dcl_uav_typed_texture1darray (uint,uint,uint,uint) u2
dcl_uav_typed_texture2darray (sint,sint,sint,sint) u3
dcl_uav_typed_texture3d (float,float,float,float) u4
dcl_uav_typed_texture1d (unorm,unorm,unorm,unorm) u5
dcl_temps 1
dcl_thread_group 1, 1, 1
ld_uav_typed r0.xyzw, cb0[0].xyyy, u1.xyzw
store_uav_typed u1.xyzw, cb0[0].xyyy, r0.wzyx
ld_uav_typed r0.x, cb0[0].xzzz, u2.xyzw
iadd r0.x, r0.x, l(100)
store_uav_typed u2.xyzw, cb0[0].xzzz, r0.xxxx
ld_uav_typed r0.x, cb0[0].xyzz, u3.xyzw
ineg r0.x, r0.x
store_uav_typed u3.xyzw, cb0[0].xyzz, r0.xxxx
ld_uav_typed r0.x, cb0[0].xyzz, u4.xyzw
mul r0.x, r0.x, l(0.500000)
store_uav_typed u4.xyzw, cb0[0].xyzz, r0.xxxx
store_uav_typed u5.xyzw, cb0[0].xxxx, l(-1.000000, 2.000000, 0.200000, 1.000000)
ret
