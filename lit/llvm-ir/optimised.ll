; Code that was optimised on the strength of a maximum can get a tighter one, and no looser one.
; RUN: %sycl2ptx %s --max-linear-work-group-size 64 \
; RUN:   | FileCheck %s --check-prefix=TIGHTER %no-other-bounds
; RUN: not %sycl2ptx %s --max-linear-work-group-size 256 --policy override 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LOOSER
target triple = "nvptx64-nvidia-cuda"

; TIGHTER: .maxntid 64{{$}}
; LOOSER:  optimised.ll:[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*}}at most 128 work-items
define ptx_kernel void @kernel(ptr %out) "nvvm.maxntid"="128" {
  %id = call range(i32 0, 128) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %id, ptr %out
  ret void
}
