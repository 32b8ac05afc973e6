cs_5_1
dcl_constantbuffer CB0[1:1][2], dynamicIndexed, space=2
dcl_resource_raw T0[0:0], space=0
dcl_resource_structured T1[1:1], 8, space=0
dcl_resource_buffer (uint,uint,uint,uint) T2[2:2], space=0
dcl_uav_raw U0[0:0], space=0
dcl_uav_structured_opc U1[1:1], 4, space=0
dcl_temps 3
dcl_thread_group 1, 1, 1
mov r0.x, CB0[1][0].x
mov r1.x, CB0[1][0].y
mov r1.y, CB0[1][r0.x + 0].z
ld_raw r1.zw, l(4), T0[0].xxxy
store_raw U0[0].xyzw, l(0), r1.xyzw
imm_atomic_alloc r2.z, U1[1]
store_structured U1[1].x, r2.z, l(0), l(77)
imm_atomic_iadd r2.w, U1[1], l(0, 0, 0, 0), l(5)
ld_structured r2.x, r0.x, l(4), T1[1].xxxx
ld r2.y, r0.xxxx, T2[2].yxzw
store_raw U0[0].xyzw, l(16), r2.xyzw
ret
