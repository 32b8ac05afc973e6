ps_5_0
dcl_globalFlags refactoringAllowed | forceEarlyDepthStencil
dcl_uav_raw u1
dcl_output o0.xyzw
atomic_iadd u1, l(0), l(1)
mov o0.xyzw, l(1.000000, 1.000000, 1.000000, 1.000000)
ret
