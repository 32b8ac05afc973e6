// As numbers.hlsl.
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_input_sgv v0.x, vertex_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_temps 1
utof r0.x, v0.x
mov o0.x, r0.x
mov o0.yzw, l(0, 0, 0, 1.0)
mad o1.xyzw, r0.xxxx, l(10.0, 10.0, 10.0, 10.0), l(1.0, 2.0, 3.0, 4.0)
ret
