; A kernel with a required size keeps it and loses its maximum, because ptxas rejects the pair.
; RUN: %ptx(sm_80 --min-work-groups-per-cu 3) | FileCheck %s %no-other-bounds
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: .entry kernel(
; CHECK-NEXT:  .reqntid 8, 4, 2{{$}}
; CHECK-NEXT:  .minnctapersm 3{{$}}
define ptx_kernel void @kernel() "nvvm.reqntid"="8,4,2" "nvvm.maxntid"="16,8,4" {
  ret void
}
