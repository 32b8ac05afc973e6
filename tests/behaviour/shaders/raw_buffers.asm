cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_raw t0
dcl_uav_raw u0
dcl_uav_raw u1
dcl_temps 2
dcl_thread_group 1, 1, 1
ld_raw_indexable(raw_buffer)(mixed,mixed,mixed,mixed) r0.xyzw, cb0[0].x, t0.xyzw
store_raw u0.xyzw, l(0), r0.xyzw
ishl r1.x, cb0[0].z, l(2)
ld_raw r1.x, r1.x, t0.xxxx
bufinfo r1.y, t0.yxzw
bufinfo r1.z, u1.yzxw
store_raw u1.xyz, cb0[0].y, r0.zyxz
ld_raw r1.w, cb0[0].y, u1.xxxy
store_raw u0.xyzw, l(16), r1.xyzw
ret
