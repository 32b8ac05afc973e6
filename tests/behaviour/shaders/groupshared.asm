cs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t0, 4
dcl_uav_structured u0, 16
dcl_uav_structured u1, 4
dcl_input vThreadIDInGroupFlattened
dcl_temps 3
dcl_tgsm_structured g0, 8, 32
dcl_tgsm_raw g1, 128
dcl_thread_group 32, 1, 1
ld_structured r0.x, vThreadIDInGroupFlattened.x, l(0), t0.xxxx
utof r0.y, r0.x
mul r0.y, r0.y, l(0.500000)
store_structured g0.xy, vThreadIDInGroupFlattened.x, l(0), r0.xyxx
ishl r1.x, vThreadIDInGroupFlattened.x, l(2)
store_raw g1.x, r1.x, r0.x
imul null, r0.z, r0.x, l(3)
store_structured u1.x, vThreadIDInGroupFlattened.x, l(0), r0.z
sync_ugroup_g_t
mov r1.y, l(64)
loop
  breakc_z r1.y
  ult r1.z, r1.x, r1.y
  if_nz r1.z
    iadd r1.z, r1.x, r1.y
    ld_raw r2.x, r1.x, g1.xxxx
    ld_raw r2.y, r1.z, g1.xxxx
    iadd r2.x, r2.x, r2.y
    store_raw g1.x, r1.x, r2.x
  endif
  sync_g_t
  ushr r1.y, r1.y, l(1)
  and r1.y, r1.y, l(-4)
endloop
sync_uglobal
iadd r1.x, -vThreadIDInGroupFlattened.x, l(31)
ld_structured r0.xy, r1.x, l(0), g0.xyxx
ld_structured r0.z, r1.x, l(0), u1.xxxx
ld_raw r0.w, l(0), g1.xxxx
store_structured u0.xyzw, vThreadIDInGroupFlattened.x, l(0), r0.xyzw
ret
