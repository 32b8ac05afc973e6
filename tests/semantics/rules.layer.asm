vs_5_0
dcl_input v0.x
dcl_output_siv o0.x, rendertarget_array_index
mov o0.x, v0.x
ret
