// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// POSITION                 0   xyzw        0     NONE   float   xyzw
// WORDS                    0   xyzw        1     NONE    uint   xy
// INTEGER                  0   x           2     NONE     int   x
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float   xyzw
// A                        0   x           1     NONE   float   x
// B                        0    yz         1     NONE   float    yz
// C                        0      w        1     NONE   float      w
// D                        0   xy          2     NONE    uint   xy
// E                        0     z         2     NONE   float     z
// F                        0      w        2     NONE     int      w
//
vs_4_0
dcl_globalFlags refactoringAllowed
dcl_input v0.xyzw
dcl_input v1.xy
dcl_input v2.x
dcl_output_siv o0.xyzw, position
dcl_output o1.x
dcl_output o1.yz
dcl_output o1.w
dcl_output o2.xy
dcl_output o2.z
dcl_output o2.w
dcl_temps 1
mov o0.xyzw, v0.xyzw
mov o1.xyzw, l(1.000000, 2.000000, 3.000000, 4.000000)
mov o2.xy, v1.xyxx
itof r0.x, v2.x
mul o2.z, r0.x, l(0.500000)
mov o2.w, v2.x
ret
