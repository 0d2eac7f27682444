// vec::load and store are wide if the pointer turns out to be aligned, and go lane by lane if not.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=.local
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, float *x) {
  // CHECK-LABEL: .entry Global(
  // CHECK-DAG:   ld.global.v4.b32
  // CHECK-DAG:   ld.global.b32
  // CHECK-DAG:   st.global.v4.b32
  // CHECK-DAG:   st.global.b32
  q.single_task<class Global>([=] {
    float4 v;
    v.load(1, global_ptr<const float>(x));
    (v * 2).store(1, global_ptr<float>(x));
  });

  // A private array stays in registers.
  // CHECK-LABEL: .entry Private(
  q.single_task<class Private>([=] {
    float array[4] = {x[0], x[5], 1, 2};
    float4 v;
    v.load(0, array);
    *x = dot(v, v);
  });
}
