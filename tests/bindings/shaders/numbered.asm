// Output signature:
// SV_Position      0  xyzw  0  POS      float  xyzw
// NUMBERS          2  yzw   1  NONE     uint   yzw
// SV_ClipDistance  0  x     2  CLIPDST  float  x
vs_5_1
dcl_input_sgv v0.x, vertex_id
dcl_output_siv o0.xyzw, position
dcl_output o1.yzw
dcl_output_siv o2.x, clip_distance
dcl_temps 1
utof r0.x, v0.x
mov o0.x, r0.x
mov o0.yzw, l(0, 0, 0.5, 1.0)
iadd o1.yzw, v0.xxxx, l(0, 100, 200, 300)
add o2.x, r0.x, l(8.0)
ret
