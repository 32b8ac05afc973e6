cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 2
dcl_indexableTemp x0[2], 4
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
movc r1.x, r0.z, r0.x, r0.y
and r0.w, r0.z, l(1)
mov r1.y, r0.y
if_nz r0.w
  mov r1.y, r0.x
endif
mov x0[0].x, r0.x
mov x0[1].x, r0.y
mov r1.z, x0[r0.w + 0].x
store_structured u0.xyz, vThreadID.x, l(0), r1.xyzw
ret
