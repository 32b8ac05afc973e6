; The target has one pixel, so the second column of its quad holds only helper lanes. They read their first lane, and
; the pixel sees their result through a derivative.
; ISG1 SV_Position 0 1 3 0 15
; OSG1 SV_Target 0 64 3 0 1
target triple = "dxil-ms-dx"

define void @main() {
entry:
  %x = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %is_beside = fcmp ogt float %x, 1.0
  br i1 %is_beside, label %helpers, label %done
helpers:
  %first = call float @dx.op.waveReadLaneFirst.f32(i32 118, float %x)
  br label %done
done:
  %own = phi float [ 5.0, %entry ], [ %first, %helpers ]
  %difference = call float @dx.op.unary.f32(i32 85, float %own)
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %difference)
  ret void
}

declare float @dx.op.unary.f32(i32, float)
declare float @dx.op.waveReadLaneFirst.f32(i32, float)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 0}
!1 = !{void ()* @main, !"main", !2, null, !8}
!2 = !{!3, !5, null}
!3 = !{!4}
!4 = !{i32 0, !"SV_Position", i8 9, i8 3, !7, i8 4, i32 1, i8 4, i32 0, i8 0, null}
!5 = !{!6}
!6 = !{i32 0, !"SV_Target", i8 9, i8 16, !7, i8 0, i32 1, i8 1, i32 0, i8 0, null}
!7 = !{i32 0}
!8 = !{i32 0, i64 524288}
