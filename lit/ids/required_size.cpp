// A required size is a constant in its kernel, even in a helper that other kernels share.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='{{%n?tid}}'
#include <sycl/sycl.hpp>
using namespace sycl;

size_t size(int dimension) {
  return ext::oneapi::this_work_item::get_nd_item<2>().get_local_range(dimension);
}

void run(queue &q, nd_range<2> plane, size_t *out) {
  // CHECK-LABEL: .entry Rows(
  // CHECK:       st.global.b64 {{.*}}, 4;
  q.parallel_for<class Rows>(plane, [=](nd_item<2>) [[sycl::reqd_work_group_size(4, 32)]] {
    *out = size(0);
  });

  // CHECK-LABEL: .entry Free(
  // CHECK:       %ntid.x
  q.parallel_for<class Free>(plane, [=](nd_item<2>) { *out = size(1); });

  // CHECK-LABEL: .entry Columns(
  // CHECK:       st.global.b64 {{.*}}, 96;
  q.parallel_for<class Columns>(plane, [=](nd_item<2>) [[sycl::reqd_work_group_size(2, 96)]] {
    *out = size(1);
  });

  // CHECK-LABEL: .entry KnownRange(
  // CHECK:       st.global.b64 {{.*}}, 1;
  q.parallel_for<class KnownRange>(plane, [=](nd_item<2> it) [[sycl::reqd_work_group_size(4, 32)]] {
    *out = it.get_local_id(0) < 4;
  });
}
