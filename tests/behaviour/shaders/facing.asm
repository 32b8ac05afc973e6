ps_4_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_sgv constant v2.x, is_front_face
dcl_input_ps_sgv constant v2.y, primitive_id
dcl_output o0.xyzw
and o0.x, v2.x, l(7.000000)
utof o0.y, v2.y
mov o0.zw, l(0, 0, 0, 0)
ret
