// Rounding, extremes, signs and fma are single instructions, in both precisions.
// RUN: %ptx(sm_80) | FileCheck %s --implicit-check-not='{{bra|call}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, volatile float *x, volatile double *y) {
  q.single_task([=] {
    *x = sycl::floor(+*x);                // CHECK: cvt.rmi.f32.f32
    *x = sycl::ceil(+*x);                 // CHECK: cvt.rpi.f32.f32
    *y = sycl::trunc(+*y);                // CHECK: cvt.rzi.f64.f64
    *y = sycl::rint(+*y);                 // CHECK: cvt.rni.f64.f64
    *x = sycl::fabs(+*x);                 // CHECK: abs.f32
    *x = sycl::fmin(+*x, +x[1]);          // CHECK: min.f32
    *y = sycl::fmax(+*y, +y[1]);          // CHECK: max.f64
    *x = sycl::copysign(+*x, +x[1]);      // CHECK: copysign.f32
    *y = sycl::fma(+*y, +y[1], +y[2]);    // CHECK: fma.rn.f64
  });
}
