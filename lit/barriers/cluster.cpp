// A cluster has its own barrier and maps its members' local memory.
// Before sm_90 it is one work-group.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=bar.sync
// RUN: %ptx(sm_89) | FileCheck %s --check-prefix=SM89 --implicit-check-not='{{cluster|mapa}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(handler &h, nd_range<1> line, int *out) {
  local_accessor<int> tile(32, h);
  h.parallel_for(line, [=](nd_item<1> it) {
    auto cluster = it.ext_codeplay_cuda_get_cluster_group();
    tile[it.get_local_id(0)] = 1;
    group_barrier(cluster);
    *out = *cluster.map_cluster_local_pointer(&tile[0], cluster.get_group_linear_range() - 1);
  });
}

// CHECK:      st.shared
// CHECK-NEXT: barrier.cluster.arrive;
// CHECK-NEXT: barrier.cluster.wait;
// CHECK:      mapa.u64
// CHECK:      ld.b32

// SM89:       st.shared
// SM89-NEXT:  bar.sync 0;
// SM89:       ld.shared
