cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
exp r1.x, r0.x
log r1.y, r0.x
mov r1.z, r0.x
sincos r1.z, r1.w, r1.z
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
ret
