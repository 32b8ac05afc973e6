ps_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u1
dcl_uav_typed_texture2d (uint,uint,uint,uint) u2
dcl_uav_structured_opc u3, 4
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_output o0.xyzw
dcl_temps 2
ftou r0.xy, v0.xyxx
imad r0.z, r0.y, l(2), r0.x
ishl r0.w, r0.z, l(2)
store_raw u1.x, r0.w, l(1)
discard_z r0.z
mov r1.xy, l(0, 0, 0, 0)
loop
  uge r1.z, r1.y, cb0[0].x
  breakc_nz r1.z
  iadd r1.z, r1.y, r0.z
  ieq r1.z, r1.z, l(6)
  discard_nz r1.z
  imul null, r1.z, r0.z, r0.z
  utof r1.z, r1.z
  mad r1.x, r1.z, l(0.250000), r1.x
  iadd r1.y, r1.y, l(1)
endloop
iadd r0.w, r0.w, l(16)
store_raw u1.x, r0.w, l(2)
atomic_iadd u1, l(32), l(1)
store_uav_typed u2.xyzw, r0.xyyy, l(3, 3, 3, 3)
imm_atomic_alloc r1.z, u3
deriv_rtx_fine o0.xyzw, r1.xxxx
ret
