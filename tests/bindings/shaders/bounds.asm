cs_5_1
dcl_resource_raw T0[0:0], space=0
dcl_resource_buffer (uint,uint,uint,uint) T2[2:2], space=0
dcl_uav_raw U0[0:0], space=0
dcl_uav_structured U1[1:1], 4, space=0
dcl_temps 3
dcl_thread_group 1, 1, 1
bufinfo r0.x, T0[0].xxxx
bufinfo r0.y, T2[2].xxxx
bufinfo r0.z, U1[1].xxxx
store_raw U0[0].xyz, l(0), r0.xyzx
iadd r1.xyz, r0.xyzx, l(-4, -1, -1, 0)
ld_raw r2.x, r1.x, T0[0].xxxx
ld_raw r2.y, r0.x, T0[0].xxxx
ld r2.z, r1.yyyy, T2[2].xxxx
ld r2.w, r0.yyyy, T2[2].xxxx
store_raw U0[0].xyzw, l(12), r2.xyzw
store_structured U1[1].x, r1.z, l(0), l(8)
store_structured U1[1].x, r0.z, l(0), l(9)
ret
