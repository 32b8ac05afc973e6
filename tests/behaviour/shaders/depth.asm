ps_4_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v1.x
dcl_output o0.xyzw
dcl_output oDepth
mov oDepth, v1.x
mov o0.xyzw, l(1.000000, 1.000000, 1.000000, 1.000000)
ret
