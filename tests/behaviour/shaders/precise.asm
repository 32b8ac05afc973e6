cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
mul [precise(x)] r1.x, r0.x, r0.y
add [precise(x)] r1.x, r1.x, r0.z
add [precise(y)] r1.y, r0.x, r0.y
add [precise(y)] r1.y, r1.y, -r0.x
add [precise(z)] r1.z, r0.x, l(100000000.000000)
add [precise(z)] r1.z, r1.z, l(-100000000.000000)
mul [precise(w)] r1.w, r0.x, l(0.000000)
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
ret
