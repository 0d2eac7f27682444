// An atomic names its address space. Only one of unknown origin is tested for private memory first.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{atom\.|isspacep}}'
#include <sycl/sycl.hpp>
using namespace sycl;

template <access::address_space Space = access::address_space::generic_space>
using Atomic = atomic_ref<int, memory_order::relaxed, memory_scope::work_group, Space>;

void run(handler &h, nd_range<1> line, int **table) {
  // CHECK-LABEL: .entry Local(
  // CHECK:       atom.shared.add.u32
  local_accessor<int> tile(8, h);
  h.parallel_for<class Local>(line, [=](nd_item<1>) { Atomic<>(tile[0]) += 1; });

  // CHECK-LABEL: .entry Unknown(
  // CHECK:       isspacep.local
  // CHECK:       atom.add.u32
  h.single_task<class Unknown>([=] { Atomic<>(**table) += 1; });

  // CHECK-LABEL: .entry Promised(
  // CHECK:       atom.{{(global.)?}}add.u32
  h.single_task<class Promised>([=] { Atomic<access::address_space::global_space>(**table) += 1; });
}
