// A cluster's ids are flipped too. Before sm_90 each work-group is a cluster of one.
// RUN: %ptx(sm_90) | FileCheck %s --check-prefixes=CHECK,SM90 --implicit-check-not=%cluster
// RUN: %ptx(sm_80) | FileCheck %s --check-prefixes=CHECK,SM80 --implicit-check-not=%cluster
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<3> space, size_t *out) {
  // CHECK-LABEL: .entry Id0(
  // SM90:        %cluster_ctaid.z
  // SM80:        st.global.b64 {{.*}}, 0;
  q.parallel_for<class Id0>(space, [=](nd_item<3> item) {
    *out = item.ext_codeplay_cuda_get_cluster_group().get_group_id()[0];
  });

  // CHECK-LABEL: .entry Range2(
  // SM90:        %cluster_nctaid.x
  // SM80:        st.global.b64 {{.*}}, 1;
  q.parallel_for<class Range2>(space, [=](nd_item<3> item) {
    *out = item.ext_codeplay_cuda_get_cluster_group().get_group_range()[2];
  });
}
