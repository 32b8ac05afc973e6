cs_5_1
dcl_sampler S0[0:0], mode_default, space=0
dcl_sampler S1[1:1], mode_default, space=0
dcl_resource_texture2d (float,float,float,float) T0[0:0], space=0
dcl_uav_raw U0[0:0], space=0
dcl_uav_typed_texture2d (uint,uint,uint,uint) U1[1:1], space=0
dcl_temps 1
dcl_thread_group 1, 1, 1
sample_l r0.x, l(1.25, 0.5, 0, 0), T0[0].xxxx, S0[0], l(0.0)
sample_l r0.y, l(1.25, 0.5, 0, 0), T0[0].xxxx, S1[1], l(0.0)
ld r0.z, l(2, 0, 0, 0), T0[0].xxxx
ftou r0.xyz, r0.xyzx
store_raw U0[0].xyz, l(0), r0.xyzx
store_uav_typed U1[1].xyzw, l(0, 0, 0, 0), l(6, 6, 6, 6)
ret
