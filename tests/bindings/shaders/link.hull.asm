// Patch Constant signature:
// SV_TessFactor        0  x     0  TRIEDGE  float  x
// SV_TessFactor        1  x     1  TRIEDGE  float  x
// SV_TessFactor        2  x     2  TRIEDGE  float  x
// SV_InsideTessFactor  0  x     3  TRIINT   float  x
// FIRST                0  xyzw  4  NONE     float  xyzw
// SECOND               0  x     5  NONE     uint   x
//
// Input signature:
// TEXCOORD     3  xy    0  NONE  float  xy
// SV_Position  0  xyzw  1  POS   float  xyzw
//
// Output signature:
// SV_Position  0  xyzw  0  POS   float  xyzw
// UNREAD       0  xyzw  1  NONE  float  xyzw
// TEXCOORD     3  xy    2  NONE  float  xy
hs_5_1
hs_decls
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_triangle_cw
hs_control_point_phase
dcl_input vOutputControlPointID
dcl_input v[3][0].xy
dcl_input v[3][1].xyzw
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_output o2.xy
dcl_temps 1
mov r0.x, vOutputControlPointID
mov o0.xyzw, v[r0.x + 0][1].xyzw
mov o1.xyzw, l(54321.0, 54321.0, 54321.0, 54321.0)
add o2.xy, v[r0.x + 0][0].xyxx, v[r0.x + 0][0].xyxx
ret
hs_fork_phase
dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor
dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor
dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor
dcl_output_siv o3.x, finalTriInsideTessFactor
dcl_output o4.xyzw
dcl_output o5.x
mov o0.x, l(1.0)
mov o1.x, l(1.0)
mov o2.x, l(1.0)
mov o3.x, l(1.0)
mov o4.xyzw, l(54321.0, 54321.0, 54321.0, 54321.0)
mov o5.x, l(7.0)
ret
