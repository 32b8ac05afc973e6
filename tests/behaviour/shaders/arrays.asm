cs_5_0
dcl_globalFlags refactoringAllowed
dcl_immediateConstantBuffer { { 1.000000, 2.000000, 3.000000, 4.000000},
                              { 5.000000, 6.000000, 7.000000, 8.000000},
                              { -8.000000, 0.500000, 0, 10000000000.000000},
                              { 7, 0, 0, 0},
                              { -1, 0, 0, 0},
                              { 9, 0, 0, 0} }
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u0
dcl_temps 2
dcl_indexableTemp x0[4], 2
dcl_thread_group 1, 1, 1
mov r0.x, l(0)
loop
  uge r0.y, r0.x, cb0[0].z
  breakc_nz r0.y
  iadd x0[r0.x + 0].xy, r0.xxxx, l(0, 10, 0, 0)
  iadd r0.x, r0.x, l(1)
endloop
mov r0.xy, cb0[0].xyxx
mov x0[r0.x + 0].y, cb0[0].w
mov r1.xy, x0[r0.y + 0].xyxx
mov r1.zw, x0[2].xxxy
store_raw u0.xyzw, l(0), r1.xyzw
store_raw u0.xyzw, l(16), icb[r0.x + 0].xyzw
mov r1.x, x0[x0[2].x + 1].x
mov r1.y, icb[r0.y + 3].x
store_raw u0.xy, l(32), r1.xyxx
ret
