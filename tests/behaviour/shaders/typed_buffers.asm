cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_buffer (float,float,float,float) t0
dcl_resource_buffer (sint,sint,sint,sint) t1
dcl_uav_raw u0
dcl_uav_typed_buffer (uint,uint,uint,uint) u1
dcl_uav_typed_buffer (float,float,float,float) u2
dcl_temps 1
dcl_thread_group 1, 1, 1
ld_indexable(buffer)(float,float,float,float) r0.xyzw, cb0[0].xxxx, t0.xyzw
store_raw u0.xyzw, l(0), r0.xyzw
ld r0.xyzw, cb0[0].xxxx, t1.xyzw
store_raw u0.xyzw, l(16), r0.xyzw
bufinfo r0.x, t0.xyzw
bufinfo r0.y, u1.yxzw
ld_uav_typed r0.z, cb0[0].xxxx, u1.yzxw
store_raw u0.xyz, l(32), r0.xyzx
iadd r0.z, r0.z, l(1)
store_uav_typed u1.xyzw, cb0[0].xxxx, r0.zzzz
ld_uav_typed r0.xyzw, cb0[0].xxxx, u2.wzyx
store_uav_typed u2.xyzw, cb0[0].xxxx, r0.xyzw
ret
