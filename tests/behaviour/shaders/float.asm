cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 3
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
add r1.x, r0.x, r0.y
add r1.y, r0.x, -r0.y
mul r1.z, r0.x, r0.y
div r1.w, r0.x, r0.y
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
mad r1.x, r0.x, r0.y, r0.z
min r1.y, r0.x, r0.y
max r1.z, r0.x, r0.y
mov_sat r1.w, r0.x
store_structured u0.xyzw, vThreadID.x, l(16), r1.xyzw
mov r1.x, -r0.x
mov r1.y, |r0.x|
add r1.z, r0.y, -|r0.x|
mul_sat r1.w, r0.x, r0.y
store_structured u0.xyzw, vThreadID.x, l(32), r1.xyzw
eq r1.x, r0.x, r0.y
ne r1.y, r0.x, r0.y
lt r1.z, r0.x, r0.y
ge r1.w, r0.x, r0.y
store_structured u0.xyzw, vThreadID.x, l(48), r1.xyzw
round_ne r1.x, r0.x
round_ni r1.y, r0.x
round_pi r1.z, r0.x
round_z r1.w, r0.x
store_structured u0.xyzw, vThreadID.x, l(64), r1.xyzw
sqrt r1.x, r0.x
rsq r1.y, r0.x
rcp r1.z, r0.x
frc r1.w, r0.x
store_structured u0.xyzw, vThreadID.x, l(80), r1.xyzw
mov r0.w, l(2.000000)
mul r2.xyzw, r0.xyzw, l(1.000000, 1.000000, -1.000000, 1.500000)
dp2 r1.x, r0.xzxx, r0.yzyy
dp3 r1.y, r0.xyzx, r2.xyzx
dp4 r1.z, r0.xyzw, r2.xyzw
lt r1.w, r1.w, l(1.000000)
store_structured u0.xyzw, vThreadID.x, l(96), r1.xyzw
ret
