; The products are 1 each, and the accumulator is so large that it would absorb them one at a time.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Words = type { i32, i32, i32, i32, i32 }
%Raw = type { i32 }

define void @main() {
entry:
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %bits.row = call %Words @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 0, i32 undef)
  %bits = extractvalue %Words %bits.row, 0
  %half.row = call %Words @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 4, i32 undef)
  %half = extractvalue %Words %half.row, 0
  %sum = bitcast i32 %bits to float
  %short = trunc i32 %half to i16
  %h = bitcast i16 %short to half
  %dot = call float @dx.op.dot2AddHalf.f32(i32 162, float %sum, half %h, half %h, half %h, half %h)
  %x = bitcast float %dot to i32
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 0, i32 undef, i32 %x, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %Words @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)
declare float @dx.op.dot2AddHalf.f32(i32, float, half, half, half, half)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 4}
!1 = !{void ()* @main, !"main", null, !2, !{i32 0, i64 8388656, i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{!{!4}, !{!3}, null, null}
!3 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!4 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
