// A sum in one launch and without atomics, so every run adds in the same order.
#include <sycl/sycl.hpp>

namespace syclex = sycl::ext::oneapi::experimental;

void sum(sycl::queue &queue, sycl::nd_range<1> range, const float *values, size_t count,
         float *partial_sums, float *total) {
  syclex::launch_config config(range, syclex::properties{syclex::use_root_sync});

  syclex::nd_launch(queue, config, [=](sycl::nd_item<1> item) {
    auto group = item.get_group();
    float mine = 0;
    for (size_t i = item.get_global_id(0); i < count; i += item.get_global_range(0))
      mine += values[i];
    float ours = sycl::reduce_over_group(group, mine, sycl::plus<float>());
    if (group.leader()) partial_sums[item.get_group(0)] = ours;

    // Every work-group waits here, so all must be resident at once.
    sycl::group_barrier(item.ext_oneapi_get_root_group());

    if (item.get_group(0) != 0) return;
    mine = 0;
    for (size_t i = item.get_local_id(0); i < item.get_group_range(0); i += item.get_local_range(0))
      mine += partial_sums[i];
    ours = sycl::reduce_over_group(group, mine, sycl::plus<float>());
    if (group.leader()) *total = ours;
  });
}
