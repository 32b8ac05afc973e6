// Three vertices make a clockwise triangle over the whole viewport, at depth 0.5. TEXCOORD1 is (u, v, 0, 1), with u and
// v from 0 to 1 across and down the viewport.
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_input_sgv v0.x, vertex_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_temps 1
ishl r0.x, v0.x, l(1)
mov r0.y, v0.x
and r0.xy, r0.xyxx, l(2, 2, 0, 0)
utof r0.xy, r0.xyxx
mad o0.xy, r0.xyxx, l(2.0, -2.0, 0, 0), l(-1.0, 1.0, 0, 0)
mov o0.zw, l(0, 0, 0.5, 1.0)
mov o1.xy, r0.xyxx
mov o1.zw, l(0, 0, 0, 1.0)
ret
