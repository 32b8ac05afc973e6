cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_raw u0
dcl_uav_structured u1, 4
dcl_uav_structured u2, 4
dcl_uav_structured_opc u3, 4
dcl_temps 1
dcl_thread_group 1, 1, 1
imm_atomic_consume r0.x, u2
ld_structured r0.x, r0.x, l(0), u2.xxxx
imm_atomic_alloc r0.w, u1
store_structured u1.x, r0.w, l(0), r0.x
imm_atomic_consume r0.y, u2
ld_structured r0.y, r0.y, l(0), u2.xxxx
imm_atomic_consume r0.z, u3
store_raw u0.xyz, l(0), r0.xyzx
ret
