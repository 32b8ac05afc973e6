ps_5_0
dcl_sampler s0, mode_default
dcl_resource_texture2d (float,float,float,float) t0
dcl_input_ps_siv linear noperspective centroid v0.xyzw, position
dcl_input_ps linear v1.x
dcl_output o0.xyzw
mov o0.xyzw, l(0, 0, 0, 0)
if_nz v1.x
  sample o0.xyzw, v0.xwxx, t0.xyzw, s0
endif
ret
