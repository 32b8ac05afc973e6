; Two large static arrays, of which one starts as zero. In holds the index and the value to store, and the index to load.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%Raw = type { i32 }

@zeroed = internal global [80 x i32] zeroinitializer
@counting = internal global [17 x i32] [i32 100, i32 101, i32 102, i32 103, i32 104, i32 105, i32 106, i32 107, i32 108, i32 109, i32 110, i32 111, i32 112, i32 113, i32 114, i32 115, i32 116]

define void @main() {
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %words = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 0, i32 undef)
  %stored = extractvalue %dx.types.ResRet.i32 %words, 0
  %value = extractvalue %dx.types.ResRet.i32 %words, 1
  %loaded = extractvalue %dx.types.ResRet.i32 %words, 2
  %to_zeroed = getelementptr [80 x i32], [80 x i32]* @zeroed, i32 0, i32 %stored
  store i32 %value, i32* %to_zeroed
  %to_counting = getelementptr [17 x i32], [17 x i32]* @counting, i32 0, i32 %stored
  store i32 %value, i32* %to_counting
  %from_zeroed = getelementptr [80 x i32], [80 x i32]* @zeroed, i32 0, i32 %loaded
  %first = load i32, i32* %from_zeroed
  %from_counting = getelementptr [17 x i32], [17 x i32]* @counting, i32 0, i32 %loaded
  %second = load i32, i32* %from_counting
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 0, i32 undef, i32 %first, i32 %second, i32 undef, i32 undef, i8 3)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.version = !{!0}
!dx.valver = !{!0}
!dx.shaderModel = !{!1}
!dx.resources = !{!2}
!dx.entryPoints = !{!7}
!0 = !{i32 1, i32 0}
!1 = !{!"cs", i32 6, i32 0}
!2 = !{!5, !3, null, null}
!3 = !{!4}
!4 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!5 = !{!6}
!6 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
!7 = !{void ()* @main, !"main", null, !2, !8}
!8 = !{i32 4, !9}
!9 = !{i32 1, i32 1, i32 1}
