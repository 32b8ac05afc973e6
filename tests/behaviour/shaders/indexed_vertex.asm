vs_4_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_input v0.xyzw
dcl_input v1.w
dcl_output_siv o0.xyzw, position
dcl_output o1.x
dcl_output o2.x
dcl_output o3.x
dcl_output o4.x
dcl_temps 1
dcl_indexrange o1.x 4
mov o0.xyzw, v0.xyzw
add o1.x, v1.w, l(0.000000)
add o2.x, v1.w, l(1.000000)
add o3.x, v1.w, l(2.000000)
add o4.x, v1.w, l(3.000000)
mov r0.x, cb0[0].x
mov o[r0.x + 1].x, l(50.000000)
ret
