// At the root group's barrier, each work-group's leader counts itself in and waits for the others.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{bar\.|barrier\.|atom\.}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  q.parallel_for(line, [](nd_item<1> it) { group_barrier(it.ext_oneapi_get_root_group()); });
}

// A cooperative launch leaves the counter's address in two registers. Any other launch traps.
// CHECK:     bar.sync 0;
// CHECK-DAG: %envreg1
// CHECK-DAG: %envreg2
// CHECK-DAG: trap;
// CHECK-DAG: atom.add.release.gpu.u32
// CHECK-DAG: ld.acquire.gpu.u32

// The leader comes to the last barrier alone, so it is not the aligned `bar.sync`.
// CHECK-DAG: barrier.sync 0;
