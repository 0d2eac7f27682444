// Reverses each row of a matrix in place. One cluster holds a row, spread over the local memory of
// its work-groups, and each work-group reads the part of its mirror image. Needs sm_90.
#include <sycl/sycl.hpp>

namespace syclex = sycl::ext::oneapi::experimental;

constexpr size_t part_size = 128, parts = 4;

void reverse_rows(sycl::queue &queue, float *matrix, size_t rows) {
  syclex::launch_config config(sycl::nd_range<2>({rows, parts * part_size}, {1, part_size}),
                               syclex::properties{syclex::cuda::cluster_size<2>({1, parts})});

  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<float, 1> part(part_size, handler);

    syclex::nd_launch(handler, config, [=](sycl::nd_item<2> item)
                                           [[intel::max_work_group_size(1, 1, part_size),
                                             intel::min_work_groups_per_cu(1),
                                             intel::max_work_groups_per_mp(8)]] {
      auto cluster = item.ext_codeplay_cuda_get_cluster_group();
      size_t i = item.get_local_id(1);
      part[i] = matrix[item.get_global_linear_id()];
      sycl::group_barrier(cluster);

      unsigned mirror = cluster.get_group_linear_range() - 1 - cluster.get_group_linear_id();
      float *theirs = cluster.map_cluster_local_pointer(&part[0], mirror);
      matrix[item.get_global_linear_id()] = theirs[part_size - 1 - i];

      // A work-group's local memory goes when it ends, so none may end while another reads.
      sycl::group_barrier(cluster);
    });
  });
}
