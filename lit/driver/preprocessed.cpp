// -E expands the macros of the command line, and those that describe the device.
// RUN: %sycl2ptx -E %s -DSIZE=64 '-DTWICE(x)=2*x' -DGONE -UGONE --arch sm_86 | FileCheck %s
#include <sycl/sycl.hpp>

// CHECK: int size = 2*64;
int size = TWICE(SIZE);
// CHECK-NEXT: int GONE;
int GONE;
// CHECK-NEXT: int arch = 860, device = 1;
int arch = __SYCL_CUDA_ARCH__, device = __SYCL_DEVICE_ONLY__;
#if __has_cpp_attribute(intel::max_work_groups_per_mp) && !__has_cpp_attribute(intel::unheard_of)
// CHECK-NEXT: int has_attribute;
int has_attribute;
#endif
