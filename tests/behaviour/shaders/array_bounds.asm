cs_5_0
dcl_globalFlags refactoringAllowed
dcl_immediateConstantBuffer { { 1, 2, 3, 4},
                              { 5, 6, 7, 8} }
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u0
dcl_temps 2
dcl_indexableTemp x0[64], 4
dcl_tgsm_structured g0, 4, 4
dcl_thread_group 1, 1, 1
mov r0.xyz, cb0[0].xyzx
store_raw u0.xyzw, l(0), icb[r0.x + 0].xyzw
store_raw u0.xyzw, l(16), icb[r0.y + 0].xyzw
mov x0[r0.z + 0].x, l(7)
mov x0[r0.y + 2].xyzw, l(1, 1, 1, 1)
store_structured g0.x, r0.y, l(0), l(1)
store_raw u0.x, l(32), x0[r0.z + 0].x
ret
