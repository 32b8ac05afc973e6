cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 3
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
iadd r1.x, r0.x, r0.y
iadd r1.y, r0.x, -r0.y
imul null, r1.z, r0.x, r0.y
imad r1.w, r0.x, r0.y, r0.z
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
umad r1.x, r0.z, r0.y, r0.x
ineg r1.y, r0.x
udiv r1.z, null, r0.x, r0.y
udiv null, r1.w, r0.x, r0.y
store_structured u0.xyzw, vThreadID.x, l(16), r1.xyzw
and r1.x, r0.x, r0.y
or r1.y, r0.x, r0.y
xor r1.z, r0.x, r0.y
not r1.w, r0.x
store_structured u0.xyzw, vThreadID.x, l(32), r1.xyzw
ishl r1.x, r0.x, r0.y
ushr r1.y, r0.x, r0.y
ishr r1.z, r0.x, r0.y
movc r1.w, r0.x, r0.y, r0.z
store_structured u0.xyzw, vThreadID.x, l(48), r1.xyzw
imin r1.x, r0.x, r0.y
imax r1.y, r0.x, r0.y
umin r1.z, r0.x, r0.y
umax r1.w, r0.x, r0.y
store_structured u0.xyzw, vThreadID.x, l(64), r1.xyzw
ilt r1.x, r0.x, r0.y
ige r1.y, r0.x, r0.y
ult r1.z, r0.x, r0.y
uge r1.w, r0.x, r0.y
store_structured u0.xyzw, vThreadID.x, l(80), r1.xyzw
ieq r1.x, r0.x, r0.y
ine r1.y, r0.x, r0.y
countbits r1.z, r0.x
bfrev r1.w, r0.x
store_structured u0.xyzw, vThreadID.x, l(96), r1.xyzw
firstbit_lo r1.x, r0.x
firstbit_hi r1.y, r0.x
firstbit_shi r1.z, r0.x
ieq r2.xy, r1.yzyy, l(-1, -1, 0, 0)
iadd r1.yz, -r1.yyzy, l(0, 31, 31, 0)
movc r1.yz, r2.xxyx, l(0, -1, -1, 0), r1.yyzy
msad r1.w, r0.x, r0.y, r0.z
store_structured u0.xyzw, vThreadID.x, l(112), r1.xyzw
ret
