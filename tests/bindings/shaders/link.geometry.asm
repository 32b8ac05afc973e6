// Input signature:
// TEXCOORD     3  xy    0  NONE  float  xy
// SV_Position  0  xyzw  1  POS   float  xyzw
//
// Output signature:
// TEXCOORD     3  xy    0  NONE  float  xy
// SV_Position  0  xyzw  1  POS   float  xyzw
gs_5_1
dcl_input v[3][0].xy
dcl_input_siv v[3][1].xyzw, position
dcl_temps 1
dcl_inputprimitive triangle
dcl_stream m0
dcl_outputtopology trianglestrip
dcl_output o0.xy
dcl_output_siv o1.xyzw, position
dcl_maxout 3
mov r0.x, l(0)
loop
  uge r0.y, r0.x, l(3)
  breakc_nz r0.y
  add o0.xy, v[r0.x + 0][0].xyxx, l(10.0, 10.0, 0, 0)
  mov o1.xyzw, v[r0.x + 0][1].xyzw
  emit_stream m0
  iadd r0.x, r0.x, l(1)
endloop
ret
