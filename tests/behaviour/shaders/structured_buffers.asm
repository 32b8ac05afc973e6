cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_structured t0, 28
dcl_uav_raw u0
dcl_uav_structured u1, 28
dcl_temps 2
dcl_thread_group 1, 1, 1
ld_structured_indexable(structured_buffer, stride=28)(mixed,mixed,mixed,mixed) r0.xyzw, cb0[0].x, l(0), t0.xyzw
store_raw u0.xyzw, l(0), r0.xyzw
imad r1.w, cb0[0].y, l(4), l(16)
ld_structured r1.x, cb0[0].x, r1.w, t0.xxxx
bufinfo r1.y, t0.yxzw
bufinfo r1.z, u1.yzxw
store_raw u0.xyz, l(16), r1.xyzx
store_structured u1.xyz, cb0[0].x, l(4), r0.wzyw
store_structured u1.x, cb0[0].x, r1.w, r0.x
ret
