// The functions of native:: are the hardware's approximations, with at most a scaling beside them.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{\.approx|bra|call}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, volatile float *x) {
  q.single_task([=] {
    *x = native::sin(+*x);            // CHECK: sin.approx.f32
    *x = native::cos(+*x);            // CHECK: cos.approx.f32
    *x = native::sqrt(+*x);           // CHECK: sqrt.approx.f32
    *x = native::rsqrt(+*x);          // CHECK: rsqrt.approx.f32
    *x = native::exp2(+*x);           // CHECK: ex2.approx.f32
    *x = native::log2(+*x);           // CHECK: lg2.approx.f32
    *x = native::divide(+*x, +x[1]);  // CHECK: div.approx.f32

    // CHECK:      mul{{.*}}.f32 {{.*}}, 0f3FB8AA3B;
    // CHECK-NEXT: ex2.approx.f32
    *x = native::exp(+*x);

    // CHECK:      lg2.approx.f32
    // CHECK-NEXT: mul{{.*}}.f32 {{.*}}, 0f3F317218;
    *x = native::log(+*x);
  });
}
