cs_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u0
dcl_input vThreadID.x
dcl_temps 1
dcl_thread_group 8, 1, 1
udiv r0.x, null, vThreadID.x, cb0[0].x
store_raw u0.x, l(8), r0.x
ret
