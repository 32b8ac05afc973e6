cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u0
dcl_temps 2
dcl_tgsm_structured g0, 12, 4
dcl_thread_group 1, 1, 1
mov r0.xy, cb0[0].xyxx
store_structured g0.xyz, r0.x, l(0), l(1, 2, 3, 0)
store_structured g0.xy, r0.y, l(4), l(8, 9, 0, 0)
ld_structured r1.xyz, l(3), l(0), g0.xyzx
store_raw u0.xyz, l(0), r1.xyzx
ret
