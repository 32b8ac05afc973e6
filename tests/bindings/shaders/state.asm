ps_5_1
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_temps 1
sampleinfo r0.x, rasterizer.x
mul o0.x, r0.x, l(0.125)
mov o0.yzw, l(0, 0.25, 0.75, 1.0)
mov o1.xyzw, l(0.5, 1.0, 0, 0.25)
ret
