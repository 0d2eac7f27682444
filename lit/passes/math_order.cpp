// A math function is finished before the next one's branches: only its result lives through them.
// RUN: %ptx(sm_90) | FileCheck %s
#include <sycl/sycl.hpp>

void run(sycl::queue &q, double *data) {
  // CHECK-LABEL: .entry Finished(
  // CHECK:       call.uni {{.*}}pow
  // CHECK:       selp.f64 {{.*}}, 0d3FF0000000000000,
  // CHECK:       selp.f64 {{.*}}, 0d3FF0000000000000,
  // CHECK:       0d3FF71547652B82FE
  // CHECK:       call.uni {{.*}}trig_reduction
  q.single_task<class Finished>([=] {
    double power = sycl::pow(data[0], data[1]);
    data[2] = power + sycl::exp(data[3]) * sycl::cos(data[4]);
  });
}
