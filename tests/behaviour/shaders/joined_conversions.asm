cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
f32tof16 r1.xy, r0.xyxx
imad r1.z, r1.y, l(0x10000), r1.x
ishl r1.x, r1.x, l(16)
or r1.w, r1.x, r1.y
store_structured u0.xy, vThreadID.x, l(0), r1.zwzz
and r1.x, r0.x, l(0x00ffffff)
and r1.y, r0.x, l(0x01ffffff)
utof r1.x, r1.x
itof r1.y, r1.y
ftoi r1.x, r1.x
ftou r1.y, r1.y
store_structured u0.xy, vThreadID.x, l(8), r1.xyxx
ret
