; Calls of libdevice are linked. Any other function that is missing earns a warning.
; RUN: %sycl2ptx %s 2>&1 | FileCheck %s --implicit-check-not=.extern
target triple = "nvptx64-nvidia-cuda"

; CHECK: warning: {{.*}}does not define 'elsewhere', {{.*}} [-Wundefined-symbols]
; CHECK: .extern .func {{.*}} elsewhere
declare float @elsewhere()
declare float @__nv_fabsf(float)

; CHECK-LABEL: .entry kernel(
; CHECK:       abs.f32
define ptx_kernel void @kernel(ptr %out) {
  %x = call float @elsewhere()
  %y = call float @__nv_fabsf(float %x)
  store float %y, ptr %out
  ret void
}
