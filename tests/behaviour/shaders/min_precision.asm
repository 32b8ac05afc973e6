cs_5_0
dcl_globalFlags refactoringAllowed | enableMinimumPrecision
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 5
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
itof r1.xy, r0.xyxx
mul r2.xy {min16f}, r1.xyxx {def32 as min16f}, l(0.125000, 0.125000, 0.000000, 0.000000) {def32 as min16f}
mov r3.xy {min16i}, r0.xyxx {def32 as min16i}
mul r2.z {min16f}, r2.x {min16f}, r2.y {min16f}
add r2.w {min16f}, r2.x {min16f}, l(0.500000) {def32 as min16f}
mov r1.xy, r2.zwzz {min16f as def32}
iadd r3.z {min16i}, r3.x {min16i}, -r3.y {min16i}
iadd r3.w {min16i}, r3.x {min16i}, l(-1) {def32 as min16i}
mov r1.z, r3.z {min16i as def32}
itof r1.w, r3.w {min16i as def32}
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
ilt r1.x, r3.x {min16i}, r3.y {min16i}
imax r3.z {min16i}, r3.x {min16i}, l(-2) {def32 as min16i}
ishr r3.w {min16i}, r3.x {min16i}, l(1)
mov r1.yz, r3.zzwz {min16i as def32}
or r4.x {min16u}, r0.x {def32 as min16u}, l(0x00008000) {def32 as min16u}
mov r1.w, r4.x {min16u as def32}
store_structured u0.xyzw, vThreadID.x, l(16), r1.xyzw
ret
