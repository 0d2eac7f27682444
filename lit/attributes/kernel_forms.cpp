// Every form of kernel carries its bounds on its one entry.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds --implicit-check-not=.entry
#include <sycl/sycl.hpp>
using namespace sycl;

void run(handler &h, range<3> items, nd_range<3> space, int *out) {
  // CHECK-LABEL: .entry Range(
  // CHECK:       .maxntid 32, 4, 2{{$}}
  h.parallel_for<class Range>(items, [=](id<3>) [[intel::max_work_group_size(2, 4, 32)]] {});

  // CHECK-LABEL: .entry Task(
  // CHECK:       .maxntid 1, 1, 1{{$}}
  h.single_task<class Task>([=]() [[intel::max_work_group_size(1, 1, 1)]] {});

  // CHECK-LABEL: .entry Hierarchical(
  // CHECK:       .maxntid 16, 4, 2{{$}}
  h.parallel_for_work_group<class Hierarchical>(items, items, [=](group<3>)
      [[intel::max_work_group_size(2, 4, 16)]] {});

  // CHECK-LABEL: .entry WithLocalMemory(
  // CHECK:       .maxntid 8, 4, 2{{$}}
  local_accessor<int> tile(64, h);
  h.parallel_for<class WithLocalMemory>(space, [=](nd_item<3>)
      [[intel::max_work_group_size(2, 4, 8)]] { tile[0] = *out; });
}
