// Patch Constant signature:
// SV_TessFactor        0  x  0  TRIEDGE  float
// SECOND               0  y  0  NONE     float  y
// THIRD                0  z  0  NONE     float  z
// SV_TessFactor        1  x  1  TRIEDGE  float
// SV_TessFactor        2  x  2  TRIEDGE  float
// SV_InsideTessFactor  0  x  3  TRIINT   float
//
// Input signature:
// TEXCOORD     3  xy    0  NONE  float  xy
// SV_Position  0  xyzw  1  POS   float  xyzw
//
// Output signature:
// SV_Position  0  xyzw  0  POS   float  xyzw
// TEXCOORD     3  xy    1  NONE  float  xy
// BITS         0  x     2  NONE  uint   x
ds_5_1
dcl_input_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_input vDomain.xyz
dcl_input vpc0.yz
dcl_input vicp[3][0].xy
dcl_input vicp[3][1].xyzw
dcl_output_siv o0.xyzw, position
dcl_output o1.xy
dcl_output o2.x
dcl_temps 1
mul r0.xyzw, vDomain.xxxx, vicp[0][1].xyzw
mad r0.xyzw, vDomain.yyyy, vicp[1][1].xyzw, r0.xyzw
mad o0.xyzw, vDomain.zzzz, vicp[2][1].xyzw, r0.xyzw
mov o1.xy, vicp[1][0].xyxx
add o2.x, vpc0.y, vpc0.z
ret
