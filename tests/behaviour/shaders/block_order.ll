; Assembled with DXC's tool: dxa block_order.ll -o block_order.dxil
; The blocks come before those that dominate them, and the cycle has two entries. HLSL can ask for neither.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%struct.RWByteAddressBuffer = type { i32 }

@table = internal constant [4 x i32] [i32 100, i32 200, i32 300, i32 400]

define void @main() {
entry:
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  br label %start

finish:
  %entry_value = load i32, i32* %pointer
  %result = add i32 %entry_value, %total
  %offset = shl i32 %lane, 2
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %buffer, i32 %offset, i32 undef, i32 %result, i32 undef, i32 undef, i32 undef, i8 1)
  ret void

leave:
  %total = phi i32 [ %tripled, %triple ], [ %raised, %raise ]
  %pointer = getelementptr [4 x i32], [4 x i32]* @table, i32 0, i32 %index
  br label %finish

triple:
  %a = phi i32 [ %lane, %start ], [ %raised, %raise ]
  %tripled = mul i32 %a, 3
  %small = icmp ult i32 %tripled, 50
  br i1 %small, label %raise, label %leave

raise:
  %b = phi i32 [ %lane, %start ], [ %tripled, %triple ]
  %raised = add i32 %b, 7
  %low = icmp ult i32 %raised, 50
  br i1 %low, label %triple, label %leave

start:
  %buffer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %index = and i32 %lane, 3
  %odd = trunc i32 %lane to i1
  br i1 %odd, label %triple, label %raise
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!5}

!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{null, !3, null, null}
!3 = !{!4}
!4 = !{i32 0, %struct.RWByteAddressBuffer* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{void ()* @main, !"main", null, !2, !6}
!6 = !{i32 0, i64 16, i32 4, !7}
!7 = !{i32 8, i32 1, i32 1}
