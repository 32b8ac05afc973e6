; Each of four threads matches its two words as 64 bits, the first as a float and as 16 bits, and whether it is odd.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%dx.types.fouri32 = type { i32, i32, i32, i32 }
%Raw = type { i32 }

define void @main() {
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %thread = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %from = shl i32 %thread, 3
  %words = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 %from, i32 undef)
  %first = extractvalue %dx.types.ResRet.i32 %words, 0
  %second = extractvalue %dx.types.ResRet.i32 %words, 1
  %low = zext i32 %first to i64
  %unshifted = zext i32 %second to i64
  %high = shl i64 %unshifted, 32
  %wide = or i64 %low, %high
  %real = bitcast i32 %first to float
  %narrow = trunc i32 %first to i16
  %is_odd = trunc i32 %first to i1
  %wide_lanes = call %dx.types.fouri32 @dx.op.waveMatch.i64(i32 165, i64 %wide)
  %real_lanes = call %dx.types.fouri32 @dx.op.waveMatch.f32(i32 165, float %real)
  %narrow_lanes = call %dx.types.fouri32 @dx.op.waveMatch.i16(i32 165, i16 %narrow)
  %odd_lanes = call %dx.types.fouri32 @dx.op.waveMatch.i1(i32 165, i1 %is_odd)
  %x = extractvalue %dx.types.fouri32 %wide_lanes, 0
  %y = extractvalue %dx.types.fouri32 %real_lanes, 0
  %z = extractvalue %dx.types.fouri32 %narrow_lanes, 0
  %w = extractvalue %dx.types.fouri32 %odd_lanes, 0
  %to = shl i32 %thread, 4
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %to, i32 undef, i32 %x, i32 %y, i32 %z, i32 %w, i8 15)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare %dx.types.fouri32 @dx.op.waveMatch.i64(i32, i64)
declare %dx.types.fouri32 @dx.op.waveMatch.f32(i32, float)
declare %dx.types.fouri32 @dx.op.waveMatch.i16(i32, i16)
declare %dx.types.fouri32 @dx.op.waveMatch.i1(i32, i1)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!7}
!0 = !{i32 1, i32 5}
!1 = !{!"cs", i32 6, i32 5}
!2 = !{!5, !3, null, null}
!3 = !{!4}
!4 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{!6}
!6 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!7 = !{void ()* @main, !"main", null, !2, !8}
!8 = !{i32 4, !9}
!9 = !{i32 4, i32 1, i32 1}
