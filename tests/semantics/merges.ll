; What DXC seldom leaves: pointers and structures in phis and selects, insertvalue, and constants by their byte offset.
; Assembled with DXC's dxa.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Raw = type { i32 }
%Constants = type { [8 x i32] }
%Pair = type { i32, i32 }

@words = addrspace(3) global [4 x i32] undef

define void @main() {
entry:
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %constants = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %offset = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %constants, i32 4, i32 4)
  %count = call i32 @dx.op.cbufferLoad.i32(i32 58, %dx.types.Handle %constants, i32 %offset, i32 4)
  br label %loop
loop:
  %place = phi i32 addrspace(3)* [ getelementptr ([4 x i32], [4 x i32] addrspace(3)* @words, i32 0, i32 0), %entry ], [ %next_place, %loop ]
  %pair = phi %Pair [ { i32 0, i32 1 }, %entry ], [ %next_pair, %loop ]
  %i = extractvalue %Pair %pair, 0
  %power = extractvalue %Pair %pair, 1
  store i32 %power, i32 addrspace(3)* %place
  %next_place = getelementptr i32, i32 addrspace(3)* %place, i32 1
  %next_i = add i32 %i, 1
  %next_power = mul i32 %power, 3
  %half = insertvalue %Pair %pair, i32 %next_i, 0
  %next_pair = insertvalue %Pair %half, i32 %next_power, 1
  %repeats = icmp ult i32 %next_i, %count
  br i1 %repeats, label %loop, label %done
done:
  %is_four = icmp eq i32 %count, 4
  %second = getelementptr [4 x i32], [4 x i32] addrspace(3)* @words, i32 0, i32 1
  %chosen = select i1 %is_four, i32 addrspace(3)* %place, i32 addrspace(3)* %second
  %loaded = load i32, i32 addrspace(3)* %chosen
  %last = select i1 %is_four, %Pair %next_pair, %Pair zeroinitializer
  %field = extractvalue %Pair %last, 1
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 0, i32 undef, i32 %loaded, i32 %field, i32 undef, i32 undef, i8 3)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.cbufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!7}
!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{null, !3, !5, null}
!3 = !{!4}
!4 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{!6}
!6 = !{i32 0, %Constants* undef, !"", i32 0, i32 0, i32 1, i32 32, null}
!7 = !{void ()* @main, !"main", null, !2, !8}
!8 = !{i32 4, !9}
!9 = !{i32 1, i32 1, i32 1}
