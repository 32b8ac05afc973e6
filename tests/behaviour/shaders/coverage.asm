ps_5_0
dcl_globalFlags refactoringAllowed
dcl_input vCoverage
dcl_output o0.xyzw
dcl_output oMask
and oMask, vCoverage.x, l(11)
utof o0.xyzw, vCoverage.xxxx
ret
