// The hardware's float addition flushes subnormals, so only an addend that may be tiny gets a loop.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{atom\.|fence}}'
#include <sycl/sycl.hpp>
using namespace sycl;

using Atomic = atomic_ref<float, memory_order::relaxed, memory_scope::device>;

void run(queue &q, float *x, float addend) {
  // CHECK-LABEL: .entry Constant(
  // CHECK:       atom.global.add.f32
  q.single_task<class Constant>([=] { Atomic(*x) += 1; });

  // CHECK-LABEL: .entry Unknown(
  // CHECK-DAG:   atom.global.add.f32
  // CHECK-DAG:   atom.{{.*}}.cas.b32
  q.single_task<class Unknown>([=] { Atomic(*x) += addend; });

  // CHECK-LABEL: .entry System(
  // CHECK:       atom.relaxed.sys.add.f32
  q.single_task<class System>([=] {
    Atomic(*x).fetch_add(1, memory_order::relaxed, memory_scope::system);
  });

  // CHECK-LABEL: .entry Ordered(
  // CHECK:       fence.sc.gpu
  // CHECK:       atom.acquire.gpu.add.f32
  q.single_task<class Ordered>([=] { Atomic(*x).fetch_add(1, memory_order::seq_cst); });
}
