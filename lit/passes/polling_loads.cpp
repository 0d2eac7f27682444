// An atomic or volatile load never uses the read-only cache, whatever its pointer promises.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=ld.global.nc
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, const int *__restrict flag, const int *__restrict data, int *__restrict out) {
  // CHECK-LABEL: .entry Atomic(
  // CHECK-DAG:   ld.relaxed.gpu.global.b32
  // CHECK-DAG:   ld.global.nc.b32
  q.single_task<class Atomic>([=] {
    atomic_ref<int, memory_order::relaxed, memory_scope::device> polled((int &)*flag);
    *out = polled.load() + *data;
  });

  // CHECK-LABEL: .entry Volatile(
  // CHECK-DAG:   ld.volatile.global.b32
  // CHECK-DAG:   ld.global.nc.b32
  q.single_task<class Volatile>([=] { *out = *(const volatile int *)flag + *data; });
}
