cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_constantbuffer cb1[4], dynamicIndexed
dcl_constantbuffer cb2[2], immediateIndexed
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
store_raw u0.xyzw, l(0), cb1[1].wzxx
mov r0.x, cb0[0].x
store_raw u0.xyzw, l(16), cb1[r0.x + 1].xyzw
store_raw u0.xyzw, l(32), cb2[1].xyzw
ret
