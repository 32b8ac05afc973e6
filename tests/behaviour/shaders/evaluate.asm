ps_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u1
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 1
eval_snapped r0.xy, v1.xyxx, cb0[0].xyxx
eval_sample_index r0.zw, v1.xxxy, cb0[0].z
store_raw u1.xyzw, l(0), r0.xyzw
eval_centroid r0.xy, v1.xyxx
store_raw u1.xy, l(16), r0.xyxx
mov o0.xyzw, l(1.000000, 1.000000, 1.000000, 1.000000)
ret
