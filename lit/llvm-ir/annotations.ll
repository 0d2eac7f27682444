; In a module that uses !nvvm.annotations, a bound that changes is replaced by one
; node for each key.
; RUN: %sycl2ptx %s --max-work-group-size 2,4,8 --min-work-groups-per-cu 3 --emit llvm -o %t.ll
; RUN: grep -v '^;' %t.ll | FileCheck %s --check-prefix=IR %no-other-bounds
; RUN: %sycl2ptx %t.ll | FileCheck %s %no-other-bounds
target triple = "nvptx64-nvidia-cuda"

define void @kernel() {
  ret void
}

define void @helper() {
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @kernel, !"kernel", i32 1}
!1 = !{ptr @kernel, !"maxntidx", i32 256}

; IR:     !nvvm.annotations =
; IR-DAG: !{ptr @kernel, !"maxntidx", i32 8}
; IR-DAG: !{ptr @kernel, !"maxntidy", i32 4}
; IR-DAG: !{ptr @kernel, !"maxntidz", i32 2}
; IR-DAG: !{ptr @kernel, !"minctasm", i32 3}

; CHECK-LABEL: .entry kernel(
; CHECK-NEXT:  .maxntid 8, 4, 2{{$}}
; CHECK-NEXT:  .minnctapersm 3{{$}}
