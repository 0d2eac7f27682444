; A bound is written as an attribute where the module's are.
; A kernel that shares its group gets a copy.
; RUN: %sycl2ptx %s --max-work-group-size 2,4,8 --bounds-for chosen --emit llvm | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: {{^}}define ptx_kernel void @chosen() #1 {
define ptx_kernel void @chosen() #0 {
  ret void
}

; CHECK: {{^}}define ptx_kernel void @other() #0 {
define ptx_kernel void @other() #0 {
  ret void
}

; CHECK-DAG: {{^}}attributes #0 = { nounwind "nvvm.maxntid"="256" }
; CHECK-DAG: {{^}}attributes #1 = { nounwind "nvvm.maxntid"="8,4,2" }
; CHECK-NOT: {{^}}!nvvm.annotations
attributes #0 = { nounwind "nvvm.maxntid"="256" }
