// The control point's 22 registers and the three of the patch constants exceed 24, so the location offset is 3.
hs_5_0
hs_decls
dcl_input_control_point_count 1
dcl_output_control_point_count 1
dcl_tessellator_domain domain_isoline
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_point
hs_control_point_phase
dcl_output o0.x
dcl_output o21.x
mov o0.x, l(7.0)
mov o21.x, l(8.0)
ret
hs_fork_phase
dcl_output_siv o0.x, finalLineDensityTessFactor
dcl_output_siv o1.x, finalLineDetailTessFactor
dcl_output o2.x
mov o0.x, l(1.0)
mov o1.x, l(1.0)
mov o2.x, l(9.0)
ret
