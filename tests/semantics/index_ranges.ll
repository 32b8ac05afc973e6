; Reads an input of two rows at the computed rows 1 and 2, and at the literal row 2.
; ISG1 TEXCOORD 1 0 3 1 1
; ISG1 TEXCOORD 2 0 3 2 1
; ISG1 TEXCOORD 3 0 3 3 1
; OSG1 SV_Target 0 64 3 0 15
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Row = type { i32, i32, i32, i32 }

define void @main() {
  %indices = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %row = call %Row @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %indices, i32 0)
  %one = extractvalue %Row %row, 0
  %two = extractvalue %Row %row, 1
  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %one, i8 0, i32 undef)
  %y = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 %two, i8 0, i32 undef)
  %z = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 2, i8 0, i32 undef)
  %w = call float @dx.op.loadInput.f32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %x)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float %y)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 2, float %z)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 3, float %w)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 %one, i8 0, float 8.0)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 1, i8 0, float 9.0)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %Row @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 0}
!1 = !{void ()* @main, !"main", !2, !8, null}
!2 = !{!3, !4, null}
!3 = !{!5, !6}
!4 = !{!7}
!5 = !{i32 0, !"TEXCOORD", i8 9, i8 0, !{i32 1, i32 2}, i8 2, i32 2, i8 1, i32 1, i8 0, null}
!6 = !{i32 1, !"TEXCOORD", i8 9, i8 0, !{i32 3}, i8 2, i32 1, i8 1, i32 3, i8 0, null}
!7 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 4, i32 0, i8 0, null}
!8 = !{null, null, !{!9}, null}
!9 = !{i32 0, %Row* undef, !"", i32 0, i32 0, i32 1, i32 16, null}
