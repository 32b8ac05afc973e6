// Input signature:
// bits      0  x     0  NONE  float  x
// ABSENT    0  xyzw  1  NONE  float  xw
// TEXCOORD  3  zw    2  NONE  float  zw
ps_5_1
dcl_input_ps constant v0.x
dcl_input_ps linear v1.xw
dcl_input_ps linear v2.zw
dcl_output o0.xyzw
dcl_temps 1
mov o0.xy, v2.zwzz
mov o0.z, v0.x
add r0.x, v1.x, v1.w
add o0.w, r0.x, l(5.0)
ret
