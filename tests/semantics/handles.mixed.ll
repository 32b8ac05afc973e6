; A computed index chooses between the handles of two ranges.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Words = type { i32, i32, i32, i32, i32 }
%Raw = type { i32 }

define void @main() {
entry:
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %array = alloca [2 x %dx.types.Handle]
  %one.row = call %Words @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 0, i32 undef)
  %one = extractvalue %Words %one.row, 0
  %slot0 = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %array, i32 0, i32 0
  %slot1 = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %array, i32 0, i32 1
  %indexed = getelementptr [2 x %dx.types.Handle], [2 x %dx.types.Handle]* %array, i32 0, i32 %one
  %t1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  store %dx.types.Handle %in, %dx.types.Handle* %slot0
  store %dx.types.Handle %t1, %dx.types.Handle* %slot1
  %chosen = load %dx.types.Handle, %dx.types.Handle* %indexed
  %x.row = call %Words @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %chosen, i32 0, i32 undef)
  %x = extractvalue %Words %x.row, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 0, i32 undef, i32 %x, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %Words @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{void ()* @main, !"main", null, !2, !{i32 0, i64 16, i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{!{!4, !5}, !{!3}, null, null}
!3 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!4 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!5 = !{i32 1, %Raw* undef, !"", i32 0, i32 1, i32 1, i32 11, i32 0, null}
