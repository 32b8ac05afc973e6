// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float     z
// A                        0   x           1     NONE   float
// B                        0    yz         1     NONE   float    yz
// C                        0      w        1     NONE   float      w
// D                        0   xy          2     NONE    uint   xy
// E                        0     z         2     NONE   float     z
// F                        0      w        2     NONE     int      w
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Target                0   xyzw        0   TARGET   float   xyzw
// SV_Target                1   xyzw        1   TARGET    uint   xyzw
// SV_Target                2   x           2   TARGET     int   x
//
ps_4_0
dcl_globalFlags refactoringAllowed
dcl_input_ps_siv linear noperspective v0.z, position
dcl_input_ps linear v1.yz
dcl_input_ps linear v1.w
dcl_input_ps constant v2.xy
dcl_input_ps constant v2.z
dcl_input_ps constant v2.w
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_output o2.x
mov o0.xyz, v1.wzyw
mov o0.w, v0.z
mov o1.xyz, v2.xyzx
mov o1.w, l(0)
mov o2.x, v2.w
ret
