; The pass edits text: comments, metadata and an older LLVM's syntax come out as they went in.
; RUN: %sycl2ptx %s --emit llvm | diff %s -
; RUN: %sycl2ptx %s --max-registers 40 --emit llvm | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK:      {{^}}define void @kernel(i32* nocapture %out) {
; CHECK-NEXT: {{^}}  store i32 1, i32* %out, !custom !1 ; a typed pointer
define void @kernel(i32* nocapture %out) {
  store i32 1, i32* %out, !custom !1 ; a typed pointer
  ret void
}

; CHECK: {{^}}!1 = !{!"maxnreg", i32 99}
; CHECK: {{^![0-9]+}} = !{void (i32*)* @kernel, !"maxnreg", i32 40}
!nvvm.annotations = !{!0}
!0 = !{void (i32*)* @kernel, !"kernel", i32 1}
!1 = !{!"maxnreg", i32 99}
