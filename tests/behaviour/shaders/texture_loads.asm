cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture1d (float,float,float,float) t1
dcl_resource_texture1darray (float,float,float,float) t2
dcl_resource_texture2darray (uint,uint,uint,uint) t3
dcl_resource_texture3d (sint,sint,sint,sint) t4
dcl_resource_texture2dms(0) (float,float,float,float) t5
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
ld_indexable(texture2d)(float,float,float,float) r0.xyzw, cb0[0].xyzw, t0.xyzw
store_raw u0.xyzw, l(0), r0.xyzw
ld_aoffimmi(2,-1,0) r0.x, cb0[0].xyzw, t0.xyzw
ld r0.y, cb0[0].xyzw, t1.yxzw
ld r0.z, cb0[0].xzyw, t2.yzxw
ld r0.w, cb0[0].xyzw, t3.yzwx
store_raw u0.xyzw, l(16), r0.xyzw
ld r0.x, cb0[0].xyzw, t4.xyzw
store_raw u0.x, l(32), r0.x
ldms r0.xyzw, cb0[0].xyzw, t5.wzyx, cb0[0].z
store_raw u0.xyzw, l(36), r0.xyzw
ret
