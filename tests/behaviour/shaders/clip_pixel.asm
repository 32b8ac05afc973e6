ps_4_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv linear v1.yz, clip_distance
dcl_input_ps_siv linear v2.xy, clip_distance
dcl_output o0.xyzw
mov o0.xy, v1.yzyy
mov o0.zw, v2.yyyx
ret
