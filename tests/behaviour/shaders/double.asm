cs_5_0
dcl_globalFlags refactoringAllowed | enableDoublePrecisionFloatOps | enable11_1DoubleExtensions
dcl_resource_structured t0, 32
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 4
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
ld_structured r2.xy, vThreadID.x, l(16), t0.xyxx
dadd r1.xy, r0.xyxy, r0.zwzw
dmul r1.zw, r0.xyxy, r0.zwzw
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
ddiv r1.xy, r0.xyxy, r0.zwzw
dfma r1.zw, r0.xyxy, r0.zwzw, r2.xyxy
store_structured u0.xyzw, vThreadID.x, l(16), r1.xyzw
dmin r1.xy, r0.xyxy, r0.zwzw
dmax r1.zw, r0.xyxy, r0.zwzw
store_structured u0.xyzw, vThreadID.x, l(32), r1.xyzw
dmov_sat r1.xy, r0.xyxy
dadd r1.zw, r0.zwzw, -|r0.xyxy|
store_structured u0.xyzw, vThreadID.x, l(48), r1.xyzw
dadd r1.xy, r0.xyxy, d(0.100000l, 0.100000l)
dlt r3.y, r0.xyxy, r0.zwzw
dmovc r1.zw, r3.yyyy, r2.xyxy, r0.xyxy
store_structured u0.xyzw, vThreadID.x, l(64), r1.xyzw
// Results of 32 bits go to the enabled components in turn, whichever they are.
mov r1.xyzw, l(0, 0, 0, 0)
deq r1.x, r0.xyxy, r0.zwzw
dne r1.z, r0.xyxy, r0.zwzw
store_structured u0.xyzw, vThreadID.x, l(80), r1.xyzw
dlt r1.xz, r0.xyzw, r0.zwxy
dge r1.z, r0.xyxy, r0.zwzw
store_structured u0.xyzw, vThreadID.x, l(96), r1.xyzw
dtof r3.yw, r0.zwxy
mov r1.x, r3.w
dtoi r1.z, r0.xyxy
store_structured u0.xyzw, vThreadID.x, l(112), r1.xyzw
dtou r1.x, r0.xyxy
itod r1.zw, r0.x
store_structured u0.xyzw, vThreadID.x, l(128), r1.xyzw
utod r1.xy, r0.x
ftod r1.zw, r3.w
store_structured u0.xyzw, vThreadID.x, l(144), r1.xyzw
ret
