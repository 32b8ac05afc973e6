cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture2darray (uint,uint,uint,uint) t3
dcl_resource_texture3d (sint,sint,sint,sint) t4
dcl_resource_texture2dms(0) (float,float,float,float) t5
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
resinfo r0.xyzw, cb0[0].x, t0.wzyx
store_raw u0.xyzw, l(0), r0.xyzw
resinfo_rcpFloat r0.xyzw, cb0[0].x, t3.xyzw
store_raw u0.xyzw, l(16), r0.xyzw
resinfo_rcpFloat r0.xyzw, cb0[0].x, t4.xyzw
store_raw u0.xyzw, l(32), r0.xyzw
sampleinfo r0.xyzw, t5.xyzw
store_raw u0.xyzw, l(48), r0.xyzw
ret
