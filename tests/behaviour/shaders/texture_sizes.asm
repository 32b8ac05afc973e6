cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture1d (float,float,float,float) t1
dcl_resource_texture1darray (float,float,float,float) t2
dcl_resource_texture2darray (uint,uint,uint,uint) t3
dcl_resource_texture3d (sint,sint,sint,sint) t4
dcl_resource_texture2dms(0) (float,float,float,float) t5
dcl_resource_texturecube (float,float,float,float) t6
dcl_resource_texturecubearray (float,float,float,float) t7
dcl_uav_raw u0
dcl_uav_typed_texture2darray (float,float,float,float) u1
dcl_temps 1
dcl_thread_group 1, 1, 1
resinfo_uint r0.xyzw, cb0[0].x, t0.xyzw
store_raw u0.xyzw, l(0), r0.xyzw
resinfo_uint r0.xyzw, cb0[0].x, t1.xyzw
store_raw u0.xyzw, l(16), r0.xyzw
resinfo_uint r0.xyzw, cb0[0].x, t2.xyzw
store_raw u0.xyzw, l(32), r0.xyzw
resinfo_uint r0.xyzw, cb0[0].x, t3.xyzw
store_raw u0.xyzw, l(48), r0.xyzw
resinfo_uint r0.xyzw, cb0[0].x, t4.xyzw
store_raw u0.xyzw, l(64), r0.xyzw
resinfo_uint r0.xyzw, cb0[0].x, t6.xyzw
store_raw u0.xyzw, l(80), r0.xyzw
resinfo_uint r0.xyzw, cb0[0].x, t7.xyzw
store_raw u0.xyzw, l(96), r0.xyzw
resinfo_uint r0.xyz, l(0), t5.xyzw
sampleinfo_uint r0.w, t5.x
store_raw u0.xyzw, l(112), r0.xyzw
resinfo_uint r0.xyzw, l(0), u1.xyzw
store_raw u0.xyzw, l(128), r0.xyzw
ret
