cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u0
dcl_uav_raw u1
dcl_uav_structured u2, 8
dcl_uav_typed_buffer (uint,uint,uint,uint) u3
dcl_uav_typed_texture2d (sint,sint,sint,sint) u4
dcl_temps 2
dcl_tgsm_structured g0, 8, 2
dcl_thread_group 1, 1, 1
// The index 1 and the byte offset 4.
imul null, r0.xy, cb0[0].xxxx, l(1, 4, 0, 0)
imm_atomic_iadd r1.x, u1, r0.y, cb0[0].y
imm_atomic_and r1.y, u1, r0.y, cb0[0].y
imm_atomic_or r1.z, u1, r0.y, cb0[0].w
imm_atomic_xor r1.w, u1, r0.y, cb0[0].y
store_raw u0.xyzw, l(0), r1.xyzw
imm_atomic_imin r1.x, u1, r0.y, cb0[0].z
imm_atomic_imax r1.y, u1, r0.y, cb0[0].y
imm_atomic_umax r1.z, u1, r0.y, cb0[0].z
imm_atomic_umin r1.w, u1, r0.y, cb0[0].w
store_raw u0.xyzw, l(16), r1.xyzw
imm_atomic_exch r1.x, u1, r0.y, cb0[0].y
imm_atomic_cmp_exch r1.y, u1, r0.y, cb0[0].w, cb0[0].z
imm_atomic_cmp_exch r1.z, u1, r0.y, cb0[0].y, cb0[0].w
store_raw u0.xyz, l(32), r1.xyzx
store_structured g0.x, r0.x, l(4), l(5)
imm_atomic_iadd r1.x, g0, r0.xyxx, cb0[0].y
imm_atomic_and r1.y, g0, r0.xyxx, cb0[0].y
imm_atomic_or r1.z, g0, r0.xyxx, cb0[0].w
imm_atomic_xor r1.w, g0, r0.xyxx, cb0[0].y
store_raw u0.xyzw, l(44), r1.xyzw
imm_atomic_imin r1.x, g0, r0.xyxx, cb0[0].z
imm_atomic_imax r1.y, g0, r0.xyxx, cb0[0].y
imm_atomic_umax r1.z, g0, r0.xyxx, cb0[0].z
imm_atomic_umin r1.w, g0, r0.xyxx, cb0[0].w
store_raw u0.xyzw, l(60), r1.xyzw
imm_atomic_exch r1.x, g0, r0.xyxx, cb0[0].y
imm_atomic_cmp_exch r1.y, g0, r0.xyxx, cb0[0].w, cb0[0].z
imm_atomic_cmp_exch r1.z, g0, r0.xyxx, cb0[0].y, cb0[0].w
store_raw u0.xyz, l(76), r1.xyzx
ld_structured r1.x, r0.x, l(4), g0.xxxx
atomic_iadd u2, r0.xyxx, cb0[0].y
atomic_xor u2, r0.xyxx, cb0[0].w
atomic_umax u3, r0.x, cb0[0].y
atomic_cmp_store u3, r0.x, cb0[0].y, cb0[0].w
imm_atomic_imin r1.y, u4, r0.xxxx, cb0[0].z
atomic_iadd u4, r0.xxxx, cb0[0].w
store_raw u0.xy, l(88), r1.xyxx
ret
