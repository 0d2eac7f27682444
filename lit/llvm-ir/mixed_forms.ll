; A kernel's bounds are read from a shared attribute group and from a node of several pairs.
; A second pass with the same options changes nothing.
; RUN: %sycl2ptx %s --max-work-group-size 2,4,8 --bounds-for first --emit llvm -o %t.ll
; RUN: %sycl2ptx %t.ll --max-work-group-size 2,4,8 --bounds-for first --emit llvm | diff %t.ll -
; RUN: %sycl2ptx %t.ll -o %t.ptx && FileCheck %s < %t.ptx && %ptxas -arch=sm_90 %t.ptx
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: .entry first
; CHECK:       .maxntid 8, 4, 2
; CHECK-NEXT:  .minnctapersm 3
; CHECK-NEXT:  {
define void @first(ptr %out, float %x) #0 {
  %y = call float @__nv_sinf(float %x)
  store float %y, ptr %out
  ret void
}

; CHECK-LABEL: .entry second
; CHECK-NEXT:  .maxntid 128
; CHECK-NEXT:  {
define ptx_kernel void @second() #0 {
  ret void
}

declare float @__nv_sinf(float)

attributes #0 = { nounwind "nvvm.maxntid"="128" }

!nvvm.annotations = !{!0}
!0 = !{ptr @first, !"maxntidy", i32 2, !"kernel", i32 1, !"minctasm", i32 3}
