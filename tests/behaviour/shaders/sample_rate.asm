ps_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_structured u1, 8
dcl_input_ps linear sample v1.xy
dcl_input_ps_sgv constant v2.x, sampleIndex
dcl_output o0.xyzw
store_structured u1.xy, v2.x, l(0), v1.xyxx
mov o0.xyzw, l(1.000000, 1.000000, 1.000000, 1.000000)
ret
