ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps linear v1.x
dcl_output o0.xyzw
dcl_output oDepthGE
mad oDepthGE, v1.x, l(0.500000), l(0.500000)
mov o0.xyzw, l(1.000000, 1.000000, 1.000000, 1.000000)
ret
