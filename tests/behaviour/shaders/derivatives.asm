ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_output o0.xyzw
dcl_temps 1
mul r0.x, v0.x, v0.x
mul r0.x, r0.x, v0.y
deriv_rtx_fine o0.x, r0.x
deriv_rty_fine o0.y, r0.x
deriv_rtx_coarse o0.z, r0.x
deriv_rty o0.w, r0.x
ret
