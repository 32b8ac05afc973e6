ps_4_1
dcl_globalFlags refactoringAllowed
dcl_sampler s0, mode_default
dcl_sampler s1, mode_comparison
dcl_resource_texture2d (float,float,float,float) t0
dcl_resource_texture2d (float,float,float,float) t1
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_temps 1
sample o0.x, v1.xyxx, t0.xyzw, s0
sample_b o0.y, v1.xyxx, t0.yxzw, s0, l(2.000000)
sample_c o0.z, v1.xyxx, t1.xxxx, s1, l(0.500000)
sample_c_lz o0.w, v1.xyxx, t1.xxxx, s1, l(0.500000)
mul r0.xyzw, v1.xyxy, l(16.000000, 16.000000, 0.250000, 0.250000)
lod o1.x, v1.xyxx, t0.xxxx, s0
lod o1.yz, r0.xyxx, t0.xxyy, s0
lod o1.w, r0.zwzz, t0.yyyy, s0
ret
