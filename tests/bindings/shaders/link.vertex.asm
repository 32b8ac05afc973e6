// Output signature:
// SV_Position  0  xyzw  0  POS   float  xyzw
// UNREAD       0  xyzw  1  NONE  float  xyzw
// TEXCOORD     3  xy    2  NONE  float  xy
// BITS         0  x     3  NONE  uint   x
vs_5_1
dcl_input_sgv v0.x, vertex_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_output o2.xy
dcl_output o3.x
dcl_temps 1
ieq r0.xy, v0.xxxx, l(1, 2, 0, 0)
movc o0.xy, r0.xyxx, l(3.0, -3.0, 0, 0), l(-1.0, 1.0, 0, 0)
mov o0.zw, l(0, 0, 0.5, 1.0)
mov o1.xyzw, l(12345.0, 12345.0, 12345.0, 12345.0)
mov o2.xy, l(2.0, 3.0, 0, 0)
mov o3.x, l(4.0)
ret
