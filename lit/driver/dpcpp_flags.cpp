// A command line written for DPC++ selects the same target here.
// RUN: %sycl2ptx -fsycl -std=c++17 -O2 -Wall -fsycl-targets=nvptx64-nvidia-cuda \
// RUN:   -Xsycl-target-backend --cuda-gpu-arch=sm_80 -S %s --instantiate 'fill<short>' -o %t.ptx
// RUN: FileCheck %s < %t.ptx && %ptxas -arch=sm_80 %t.ptx
#include <sycl/sycl.hpp>

template <class T> void fill(sycl::queue &q, T *out) {
  q.single_task([=] { *out = 1; });
}

// CHECK:      .version 7.0
// CHECK-NEXT: .target sm_80
// CHECK:      .entry fill{{.*}}short
// CHECK:      st.global.{{.}}16
