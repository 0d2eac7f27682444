; Of a bound that is written twice, an annotation holds over an attribute, and the
; last over the others.
; RUN: %ptx(sm_90 --max-registers 40) | FileCheck %s %no-other-bounds
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: .entry kernel(
; CHECK-NEXT:  .maxntid 64{{$}}
; CHECK-NEXT:  .minnctapersm 5{{$}}
; CHECK-NEXT:  .maxnreg 40{{$}}
; CHECK-NEXT:  .maxclusterrank 7{{$}}
define ptx_kernel void @kernel() "nvvm.maxntid"="256" "nvvm.minctasm"="2" {
  ret void
}

!nvvm.annotations = !{!0, !1, !2}
!0 = !{ptr @kernel, !"maxntidx", i32 64, !"minctasm", i32 3}
!1 = !{ptr @kernel, !"minctasm", i32 5}
!2 = !{ptr @kernel, !"cluster_max_blocks", i32 7}
