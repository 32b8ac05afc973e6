ps_4_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv linear noperspective v0.x, position
dcl_input_ps linear v1.x
dcl_input_ps linear v2.x
dcl_input_ps linear v3.x
dcl_input_ps linear v4.x
dcl_output o0.xyzw
dcl_temps 1
dcl_indexrange v1.x 4
ftou r0.x, v0.x
mov o0.xyzw, v[r0.x + 1].xxxx
ret
