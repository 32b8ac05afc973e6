cs_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_structured t0, 8
dcl_uav_structured u0, 4
dcl_temps 1
dcl_thread_group 1, 1, 1
mov r0.x, l(0)
loop
  uge r0.y, r0.x, l(4)
  breakc_nz r0.y
  iadd r0.y, r0.x, cb0[0].x
  ld_structured r0.y, r0.y, l(0), t0.xxxx
  store_structured u0.x, r0.x, l(0), r0.y
  iadd r0.x, r0.x, l(1)
endloop
ret
