cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[2], immediateIndexed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_comparison
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture2d (float,float,float,float) t1
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
gather4_indexable(texture2d)(float,float,float,float) r0.xyzw, cb0[0].xyxx, t0.xyzw, s0.x
store_raw u0.xyzw, l(0), r0.xyzw
gather4 r0.xyzw, cb0[0].xyxx, t0.wzyx, s0.z
store_raw u0.xyzw, l(16), r0.xyzw
gather4_aoffimmi(1,-1,0) r0.xyzw, cb0[0].xyxx, t0.xyzw, s0.y
store_raw u0.xyzw, l(32), r0.xyzw
gather4_po r0.xyzw, cb0[0].xyxx, cb0[1].xyxx, t0.xyzw, s0.w
store_raw u0.xyzw, l(48), r0.xyzw
gather4_c r0.xyzw, cb0[0].xyxx, t1.xyzw, s1.x, cb0[0].w
store_raw u0.xyzw, l(64), r0.xyzw
gather4_po_c r0.xyzw, cb0[0].xyxx, cb0[1].xyxx, t1.xyzw, s1.x, cb0[0].w
store_raw u0.xyzw, l(80), r0.xyzw
sample_c_lz r0.x, cb0[0].zzzz, t1.xxxx, s1, cb0[0].w
sample_c_lz_aoffimmi(0,1,0) r0.yz, cb0[0].zzzz, t1.xxxx, s1, cb0[0].w
store_raw u0.xyz, l(96), r0.xyzx
ret
