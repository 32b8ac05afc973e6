cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
ftoi r1.x, r0.x
ftou r1.y, r0.x
itof r1.z, r0.x
utof r1.w, r0.x
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
f32tof16 r1.x, r0.x
f16tof32 r1.y, r0.x
f16tof32 r1.z, r1.x
store_structured u0.xyz, vThreadID.x, l(16), r1.xyzw
ret
