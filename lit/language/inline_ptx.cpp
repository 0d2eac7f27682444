// Inline PTX gets immediates that inlining made constant, and each address in the
// space that it takes.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not='{{cvta(\.to)?\.shared}}'
#include <sycl/sycl.hpp>
using namespace sycl;

[[gnu::always_inline]] inline void await(int pending) {
  asm volatile("cp.async.wait_group %0;" ::"n"(pending + 1));
}

void run(handler &h, nd_range<1> line, int *in) {
  local_accessor<int> stage(32, h);
  h.parallel_for(line, [=](nd_item<1> it) {
    // CHECK: cp.async.ca.shared.global
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;"
                 ::"l"(&stage[it.get_local_id(0)]), "l"(in));
    // CHECK: cp.async.wait_group 3;
    await(2);
  });
}
