ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv constant v2.x, rendertarget_array_index
dcl_output o0.xyzw
utof o0.xyzw, v2.xxxx
ret
