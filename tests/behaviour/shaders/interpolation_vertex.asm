vs_4_0
dcl_globalFlags refactoringAllowed
dcl_input v0.xyzw
dcl_input v1.x
dcl_output_siv o0.xyzw, position
dcl_output o1.x
dcl_output o2.x
dcl_output o3.x
dcl_output o4.x
mov o0.xyzw, v0.xyzw
mov o1.x, v1.x
mov o2.x, v1.x
mov o3.x, v1.x
mov o4.x, v1.x
ret
