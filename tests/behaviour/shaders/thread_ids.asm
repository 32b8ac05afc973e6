cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_structured u0, 16
dcl_input vThreadIDInGroupFlattened
dcl_input vThreadGroupID.xyz
dcl_input vThreadIDInGroup.xyz
dcl_input vThreadID.xyz
dcl_temps 2
dcl_thread_group 4, 3, 2
imad r0.xw, vThreadID.yyyy, l(10, 0, 0, 8), vThreadID.xxxx
imad r0.xw, vThreadID.zzzz, l(100, 0, 0, 72), r0.xxxw
imad r0.y, vThreadGroupID.y, l(10), vThreadGroupID.x
imad r0.y, vThreadGroupID.z, l(100), r0.y
imad r0.z, vThreadIDInGroup.y, l(10), vThreadIDInGroup.x
imad r0.z, vThreadIDInGroup.z, l(100), r0.z
mov r1.x, r0.w
mov r0.w, vThreadIDInGroupFlattened.x
store_structured u0.xyzw, r1.x, l(0), r0.xyzw
ret
