cs_5_1
dcl_resource_raw T0[3:4], space=0
dcl_resource_raw T1[5:*], space=1
dcl_uav_raw U0[0:0], space=0
dcl_input vThreadIDInGroupFlattened
dcl_temps 2
dcl_thread_group 2, 1, 1
mov r0.x, vThreadIDInGroupFlattened.x
ld_raw r1.x, l(0), T0[r0.x + 3].xxxx {nonuniform}
ld_raw r1.y, l(0), T1[r0.x + 5].xxxx {nonuniform}
ishl r0.x, r0.x, l(3)
store_raw U0[0].xy, r0.x, r1.xyxx
ret
