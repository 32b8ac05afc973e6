cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_raw u0
dcl_temps 3
dcl_thread_group 1, 1, 1
ld_raw r2.x, l(0), u0.xxxx
mov r0.xyzw, l(1, 2, 3, 4)
mov r1.xyzw, l(0.500000, 10, 7, 0)
loop
  mov r0.xyzw, r0.yzwx
  mul r1.x, r1.x, l(2.000000)
  iadd r1.yw, r1.yyyw, l(0, 1, 0, 1)
  ult r2.y, r1.w, r2.x
  breakc_z r2.y
endloop
store_raw u0.xyzw, l(0), r0.xyzw
store_raw u0.xyzw, l(16), r1.xyzw
retc_z r2.x
store_raw u0.x, l(32), l(1)
retc_nz r2.x
store_raw u0.x, l(36), l(1)
ret
