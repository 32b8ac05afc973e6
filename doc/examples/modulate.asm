ps_1_4
def c0, 0.5, 0.5, 0, 1
texld r0, t0_dw.xyw
mad_x2_sat r0.rgb, r0_bx2, v0, c0
+ mov r0.a, 1 - v0
