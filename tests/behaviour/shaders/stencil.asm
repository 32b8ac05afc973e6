ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv linear noperspective v0.x, position
dcl_output o0.xyzw
dcl_output oStencilRef
dcl_temps 1
ftou r0.x, v0.x
iadd oStencilRef, r0.x, l(16)
mov o0.xyzw, l(1.000000, 1.000000, 1.000000, 1.000000)
ret
