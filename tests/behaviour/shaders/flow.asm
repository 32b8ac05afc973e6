cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_structured u0, 4
dcl_input vThreadIDInGroupFlattened
dcl_temps 3
dcl_thread_group 64, 1, 1
// r0 holds a, b, i and the seed.
ld_structured r0.xw, vThreadIDInGroupFlattened.x, l(0), u0.xxxx
mov r0.yz, l(0, 1, -1, 0)
udiv r1.x, r1.y, r0.w, l(8)
loop
  iadd r0.z, r0.z, l(1)
  ult r2.x, r0.z, r1.y
  breakc_z r2.x
  mov r0.xy, r0.yxyy
  iadd r2.x, r1.x, r0.z
  and r2.x, r2.x, l(7)
  switch r2.x
    case l(0)
    case l(5)
    iadd r0.x, r0.x, l(7)
    break
    case l(1)
    continue
    default
    xor r0.x, r0.x, r0.y
    break
    case l(2)
    and r2.x, r0.x, l(1)
    breakc_nz r2.x
    imul null, r0.y, r0.y, l(3)
    break
    case l(3)
    mov r2.y, l(0)
    loop
      iadd r2.x, r0.y, r2.y
      ieq r2.x, r2.x, l(30)
      if_nz r2.x
        iadd r2.x, r0.z, l(1000)
        store_structured u0.x, vThreadIDInGroupFlattened.x, l(0), r2.x
        ret
      endif
      uge r2.x, r2.y, r0.z
      if_z r2.x
        iadd r0.x, r0.x, r2.y
      else
        break
      endif
      iadd r2.y, r2.y, l(1)
    endloop
    break
  endswitch
  ult r2.x, l(100), r0.x
  movc r2.y, r2.x, l(0), l(2)
  iadd r0.y, r0.y, r2.y
  continuec_z r2.x
  break
endloop
ishl r0.x, r0.x, l(16)
or r0.x, r0.x, r0.y
store_structured u0.x, vThreadIDInGroupFlattened.x, l(0), r0.x
ret
