; An intrinsic that needs a later PTX gets the version that the IR's target-features name.
; RUN: %ptx(sm_90) | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: .version 8.3
; CHECK: elect.sync
define ptx_kernel void @kernel(ptr %out) "target-features"="+ptx83,+sm_90" {
  %elected = call {i32, i1} @llvm.nvvm.elect.sync(i32 -1)
  store {i32, i1} %elected, ptr %out
  ret void
}
