ps_5_0
dcl_constantbuffer cb0[2], immediateIndexed
dcl_output o0.x
add o0.x, cb0[0].x, cb0[1].x
ret
