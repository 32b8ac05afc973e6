vs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_structured u1, 4
dcl_input_sgv v0.x, vertex_id
dcl_input_sgv v1.x, instance_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_temps 1
imad r0.xy, v1.xxxx, l(3, 100, 0, 0), v0.xxxx
store_structured u1.x, r0.x, l(0), r0.y
ieq r0.xy, v0.xxxx, l(1, 2, 0, 0)
movc o0.xy, r0.xyxx, l(3.000000, -3.000000, 0, 0), l(-1.000000, 1.000000, 0, 0)
mov o0.zw, l(0, 0, 0, 1.000000)
utof o1.xyzw, v1.xxxx
ret
