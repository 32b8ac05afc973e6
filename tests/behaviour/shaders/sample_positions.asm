cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_texture2dms(0) (float,float,float,float) t5
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
samplepos r0.xy, t5.xyxx, cb0[0].x
samplepos r0.zw, t5.xxxy, cb0[0].y
store_raw u0.xyzw, l(0), r0.xyzw
samplepos r0.xy, t5.xyxx, cb0[0].z
store_raw u0.xy, l(16), r0.xyxx
ret
