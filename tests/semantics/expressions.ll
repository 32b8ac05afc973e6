; Constant expressions. LLVM 14 would fold them on undef, so the cast of @unknown stands for undef, and was replaced
; by it in the bitcode.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%Words = type { i32, i32, i32, i32, i32 }
%Raw = type { i32 }

@unknown = external global i32
@words = addrspace(3) global [4 x i32] undef

define void @main() {
entry:
  %in = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %one.row = call %Words @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %in, i32 0, i32 undef)
  %one = extractvalue %Words %one.row, 0
  %test = icmp eq i32 %one, 1
  br i1 %test, label %taken, label %end
taken:
  store i32 77, i32 addrspace(3)* getelementptr ([4 x i32], [4 x i32] addrspace(3)* @words, i32 0, i32 add (i32 ptrtoint (i32* @unknown to i32), i32 2))
  br label %end
end:
  %merged = phi i32 [ mul (i32 add (i32 ptrtoint (i32* @unknown to i32), i32 5), i32 7), %taken ], [ add (i32 ptrtoint (i32* @unknown to i32), i32 5), %entry ]
  %direct = load i32, i32 addrspace(3)* getelementptr ([4 x i32], [4 x i32] addrspace(3)* @words, i32 0, i32 2)
  %computed = load i32, i32 addrspace(3)* getelementptr ([4 x i32], [4 x i32] addrspace(3)* @words, i32 0, i32 add (i32 ptrtoint (i32* @unknown to i32), i32 2))
  %both = add i32 %direct, %computed
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 0, i32 undef, i32 %merged, i32 undef, i32 undef, i32 undef, i8 1)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 4, i32 undef, i32 select (i1 icmp slt (i32 add (i32 ptrtoint (i32* @unknown to i32), i32 -1), i32 0), i32 fptoui (float fmul (float uitofp (i32 add (i32 ptrtoint (i32* @unknown to i32), i32 3) to float), float 2.5) to i32), i32 99), i32 undef, i32 undef, i32 undef, i8 1)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 8, i32 undef, i32 %both, i32 undef, i32 undef, i32 undef, i8 1)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 12, i32 undef, i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 xor (i32 add (i32 ptrtoint (i32* @unknown to i32), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 3), i32 1), i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %Words @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{void ()* @main, !"main", null, !2, !{i32 0, i64 16, i32 4, !{i32 1, i32 1, i32 1}}}
!2 = !{!{!4}, !{!3}, null, null}
!3 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!4 = !{i32 0, %Raw* undef, !"", i32 0, i32 0, i32 1, i32 11, i32 0, null}
