cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
// Each destination is also a source, which must be read before either is written.
mov r1.xyzw, r0.xyxy
udiv r1.x, r1.y, r1.x, r1.y
imul r1.z, r1.w, r1.z, r1.w
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
mov r1.xyzw, r0.xyxy
umul r1.x, r1.y, r1.x, r1.y
uaddc r1.z, r1.w, r1.z, r1.w
store_structured u0.xyzw, vThreadID.x, l(16), r1.xyzw
mov r1.xyzw, r0.xyxy
usubb r1.x, r1.y, r1.x, r1.y
swapc r1.z, r1.w, r0.z, r1.z, r1.w
store_structured u0.xyzw, vThreadID.x, l(32), r1.xyzw
udiv r1.x, r1.y, r0.xxxx, l(0, 7, 0, 0)
ishl r1.z, r0.x, l(33)
ushr r1.w, r0.x, l(32)
store_structured u0.xyzw, vThreadID.x, l(48), r1.xyzw
firstbit_hi r1.x, r0.x
firstbit_shi r1.y, r0.x
if_nz r0.x
  mov r1.z, l(1)
else
  mov r1.z, l(2)
endif
ilt r1.w, r0.x, r0.y
iadd r1.w, r1.w, r0.z
store_structured u0.xyzw, vThreadID.x, l(64), r1.xyzw
ushr r1.x, l(0x80000000), l(33)
ishr r1.y, l(0x80000000), l(33)
imul r1.z, null, l(-2), l(3)
udiv r1.w, null, l(7), l(0)
store_structured u0.xyzw, vThreadID.x, l(80), r1.xyzw
ret
