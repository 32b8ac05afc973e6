cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[4], immediateIndexed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_default
dcl_sampler s2, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture2darray (float,float,float,float) t1
dcl_resource_texture3d (float,float,float,float) t2
dcl_resource_texturecube (float,float,float,float) t3
dcl_resource_texturecubearray (float,float,float,float) t4
dcl_resource_texture1d (float,float,float,float) t5
dcl_uav_raw u0
dcl_temps 2
dcl_thread_group 1, 1, 1
sample_l_indexable(texture2d)(float,float,float,float) r0.x, cb0[0].xyxx, t0.xyzw, s0, l(0.000000)
sample_l_aoffimmi(1,-1,0) r0.y, cb0[0].xyxx, t0.yxzw, s0, l(0.000000)
sample_l r0.z, cb0[0].xyxx, t0.yzxw, s0, cb0[0].w
add r1.xy, cb0[0].xyxx, l(1.000000, 1.000000, 0.000000, 0.000000)
sample_l r0.w, r1.xyxx, t0.yzwx, s2, l(0.000000)
store_raw u0.xyzw, l(0), r0.xyzw
sample_l r0.x, cb0[1].xyxx, t0.xyzw, s1, l(0.000000)
sample_l r0.y, cb0[1].xyxx, t0.yxzw, s1, cb0[1].z
sample_d r0.z, cb0[0].xyxx, t0.yzxw, s0, cb0[2].xyxx, cb0[2].zwzz
sample_l r0.w, cb0[0].xyzx, t1.yzwx, s0, l(0.000000)
store_raw u0.xyzw, l(16), r0.xyzw
sample_l r0.x, cb0[0].xyyx, t2.xyzw, s0, l(0.000000)
sample_d r0.y, cb0[3].xyzx, t3.yxzw, s0, cb0[2].xyyx, cb0[2].zwzz
sample_l r0.z, cb0[3].xyzw, t4.yzxw, s0, l(0.000000)
sample_l r0.w, cb0[0].xxxx, t5.yzwx, s0, l(0.000000)
store_raw u0.xyzw, l(32), r0.xyzw
ret
