// SYCL copies a kernel to the device, so it may not refer to the host's objects or change itself.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

int counter;

struct Owner {
  int *out;
  // CHECK: :[[# @LINE + 2]]:48: error: using 'out' captures 'this', a host pointer; copy it to a
  // CHECK-SAME: local variable first
  void run(queue &q) { q.single_task([this] { *out = 1; }); }
};

void run(queue &q, int *out) {
  // CHECK: :[[# @LINE + 1]]:24: error: a kernel cannot capture 'out' by reference; use [=]
  q.single_task([&] { *out = 1; });

  // CHECK: :[[# @LINE + 1]]:17: error: a mutable lambda cannot be a kernel
  q.single_task([=]() mutable { *out++ = 1; });

  // CHECK: :[[# @LINE + 3]]:30: error: a kernel cannot use 'counter', a global variable that is
  // CHECK-SAME: not const
  // CHECK: :[[# @LINE - 18]]:5: note: make it const, or pass it to the kernel
  q.single_task([=] { *out = counter; });
}
