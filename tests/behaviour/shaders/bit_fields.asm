cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 16
dcl_uav_structured u0, 512
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 64, 1, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
ubfe r1.xy, r0.xyxx, r0.yxyy, r0.zwzz
ibfe r1.zw, r0.xxxy, r0.yyyx, r0.zzzw
store_structured u0.xyzw, vThreadID.x, l(0), r1.xyzw
bfi r1.xy, r0.xyxx, r0.yxyy, r0.zwzz, r0.wzww
ubfe r1.zw, l(0, 0, 8, 32), l(0, 0, 28, 0), r0.xxxx
store_structured u0.xyzw, vThreadID.x, l(16), r1.xyzw
ibfe r1.xy, l(8, 8, 0, 0), l(28, 20, 0, 0), r0.xxxx
bfi r1.zw, l(0, 0, 8, 4), l(0, 0, 28, 36), r0.xxxx, r0.yyyy
store_structured u0.xyzw, vThreadID.x, l(32), r1.xyzw
ret
