// What a restricted pointer writes is read again after anything that synchronises work-items.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=ld.global
#include <sycl/sycl.hpp>
using namespace sycl;

template <class Between> void twice(const float *x, float *out, Between between) {
  float first = x[0];
  const_cast<float &>(x[9]) = 2;
  between();
  *out = first + x[0];
}

void run(queue &q, nd_range<1> line, const float *__restrict x, float *__restrict out, int *flag) {
  // CHECK-LABEL:   .entry Barrier(
  // CHECK-COUNT-2: ld.global.b32
  q.parallel_for<class Barrier>(line, [=](nd_item<1> it) {
    twice(x, out, [&] { group_barrier(it.get_group()); });
  });

  // CHECK-LABEL:   .entry InlinePtx(
  // CHECK-COUNT-2: ld.global.b32
  q.parallel_for<class InlinePtx>(line, [=](nd_item<1>) {
    twice(x, out, [] { asm volatile("bar.sync 0;" ::: "memory"); });
  });

  // CHECK-LABEL:   .entry Shuffle(
  // CHECK-COUNT-2: ld.global.b32
  q.parallel_for<class Shuffle>(line, [=](nd_item<1> it) {
    twice(x, out, [&] { shift_group_left(it.get_sub_group(), 1); });
  });

  // CHECK-LABEL:   .entry Atomic(
  // CHECK-COUNT-2: ld.global.b32
  q.parallel_for<class Atomic>(line, [=](nd_item<1>) {
    atomic_ref<int, memory_order::acq_rel, memory_scope::device> polled(*flag);
    twice(x, out, [&] { polled.load(); });
  });
}
