cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_raw_glc u0
dcl_uav_structured_opc u1, 4
dcl_temps 1
dcl_thread_group 64, 1, 1
imm_atomic_iadd r0.x, u0, l(0), l(1)
imm_atomic_alloc r0.y, u1
store_structured u1.x, r0.y, l(0), r0.x
ret
