ps_4_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv linear noperspective v0.xyzw, position
dcl_input_ps linear v1.x
dcl_input_ps linear noperspective v2.x
dcl_input_ps constant v3.x
dcl_input_ps linear centroid v4.x
dcl_output o0.xyzw
dcl_output o1.xyzw
mov o0.x, v1.x
mov o0.y, v2.x
mov o0.z, v3.x
mov o0.w, v4.x
mov o1.xyzw, v0.xyzw
ret
