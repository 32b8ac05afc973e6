; Miss shaders, as if linked from libraries compiled with -denorm ftz, with -denorm preserve and with neither.
target triple = "dxil-ms-dx"

%Payload = type { float }

define void @flushes(%Payload* noalias %payload) "fp32-denorm-mode"="ftz" {
  %field = getelementptr %Payload, %Payload* %payload, i32 0, i32 0
  %x = load float, float* %field
  %half = fmul float %x, 0.5
  store float %half, float* %field
  ret void
}

define void @keeps(%Payload* noalias %payload) "fp32-denorm-mode"="preserve" {
  %field = getelementptr %Payload, %Payload* %payload, i32 0, i32 0
  %x = load float, float* %field
  %half = fmul float %x, 0.5
  store float %half, float* %field
  ret void
}

define void @plain(%Payload* noalias %payload) {
  %field = getelementptr %Payload, %Payload* %payload, i32 0, i32 0
  %x = load float, float* %field
  %half = fmul float %x, 0.5
  store float %half, float* %field
  ret void
}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1, !2, !3, !5}
!0 = !{!"lib", i32 6, i32 3}
!1 = !{null, !"", null, null, null}
!2 = !{void (%Payload*)* @flushes, !"flushes", null, null, !4}
!3 = !{void (%Payload*)* @keeps, !"keeps", null, null, !4}
!4 = !{i32 8, i32 11, i32 6, i32 4}
!5 = !{void (%Payload*)* @plain, !"plain", null, null, !4}
