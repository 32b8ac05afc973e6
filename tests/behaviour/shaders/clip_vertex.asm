vs_4_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_input v0.xyzw
dcl_input v1.xy
dcl_output_siv o0.xyzw, position
dcl_output_siv o1.x, cull_distance
dcl_output_siv o1.yz, clip_distance
dcl_output_siv o2.xy, clip_distance
mov o0.xyzw, v0.xyzw
mov o1.x, cb0[0].x
add o1.yz, v1.xxyx, l(0.000000, -0.250000, -0.500000, 0.000000)
mov o2.x, cb0[0].x
add o2.y, -v1.x, l(0.750000)
ret
