; DPC++'s runtime checks a launch against the function's metadata, so that follows the new bound.
; RUN: %sycl2ptx %s --max-work-group-size 2,4,8 --emit llvm | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: {{^}}define ptx_kernel void @kernel() #0 !max_work_group_size [[SIZE:![0-9]+]] {
define ptx_kernel void @kernel() #0 !max_work_group_size !0 {
  ret void
}

; CHECK: {{^}}attributes #0 = { "nvvm.maxntid"="8,4,2" }
attributes #0 = { "nvvm.maxntid"="32,8,1" "sycl-max-work-group-size"="8,32" }

; CHECK: {{^}}[[SIZE]] = !{i32 8, i32 4, i32 2}
!0 = !{i32 32, i32 8, i32 1}
