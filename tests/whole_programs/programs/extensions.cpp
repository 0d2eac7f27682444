// DPC++'s extensions for tuned kernels, which both compilers must read alike.
#include "expect.hpp"

using namespace sycl;
namespace oneapi = ext::oneapi::experimental;

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((oneapi::nd_range_kernel<1>))
void rotates(int *out, oneapi::work_group_memory<int[]> ring) {
  const auto it = ext::oneapi::this_work_item::get_nd_item<1>();
  const size_t i = it.get_local_id(0);
  ring[i] = out[i];
  group_barrier(it.get_group());
  out[i] = ring[(i + 1) % 4];
}

void local_memory(queue &q, int *out) {
  q.submit([&](handler &h) {
    oneapi::work_group_memory<int> offset(h);
    oneapi::work_group_memory<short[2][4]> rows(h);
    h.parallel_for(nd_range<1>(4, 4), [=](nd_item<1> it) {
      const size_t i = it.get_local_id(0);
      if (i == 0)
        offset = 10;
      rows[1][i] = i;
      group_barrier(it.get_group());
      out[i] = offset + rows.get_multi_ptr()[7 - i];
    });
  });
  q.submit([&](handler &h) {
     oneapi::work_group_memory<int[]> ring(4, h);
     oneapi::nd_launch(h, nd_range<1>(4, 4), oneapi::kernel_function<rotates>, out, ring);
   }).wait();
  EXPECT(holds(span(out, 4), {12, 11, 10, 13}));
}

void non_uniform_groups(queue &q, int *out) {
  EXPECT(q.get_device().has(aspect::ext_oneapi_tangle_group));
  q.parallel_for(nd_range<1>(8, 8), [=](nd_item<1> it) {
     const sub_group all = it.get_sub_group();
     int x;
     oneapi::group_load(oneapi::get_fixed_size_group<4>(all), out, x,
                        oneapi::properties{oneapi::full_group, oneapi::data_placement_striped});
     const int smallest = reduce_over_group(oneapi::get_ballot_group(all, x % 2), x, minimum<>());
     if (x > 10)
       x = 100 * exclusive_scan_over_group(oneapi::get_tangle_group(all), 1, plus<>());
     out[it.get_local_id(0)] = x + smallest;
   }).wait();
  EXPECT(holds(span(out, 8), {10, 111, 20, 211, 310, 411, 20, 511}));
}

using Sizes = decltype(oneapi::properties{oneapi::sub_group_size<32>, oneapi::work_group_size<4>});
static_assert(std::is_same_v<Sizes, oneapi::properties_t<oneapi::work_group_size_key::value_t<4>,
                                                         oneapi::sub_group_size_key::value_t<32>>>);
oneapi::device_global<int, decltype(oneapi::properties{oneapi::host_access_none,
                                                       oneapi::device_image_scope})>
    counter;

template <class List> struct with_properties {
  int *out;
  void operator()(nd_item<1>) const {
    atomic_ref<int, memory_order::acq_rel, memory_scope::ext_codeplay_cuda_cluster_group> count(
        counter.get());
    out[count++] =
        List::template get_property<oneapi::work_group_size_key>()[0] + std::is_same_v<List, Sizes>;
  }
  auto get(oneapi::properties_tag) const { return List{}; }
};

void property_lists(queue &q, int *out) {
  const oneapi::properties list{oneapi::work_group_scratch_size(24), oneapi::use_root_sync};
  EXPECT(list.get_property<oneapi::work_group_scratch_size_key>().size == 24);
  EXPECT(list.has_property<oneapi::use_root_sync_key>());
  EXPECT(!list.has_property<oneapi::work_group_size_key>());
  EXPECT_ERROR(nd_range, q.parallel_for(nd_range<1>(2, 2), with_properties<Sizes>{out}));
  q.parallel_for(nd_range<1>(4, 4), with_properties<Sizes>{out}).wait();
  EXPECT(holds(span(out, 4), {5, 5, 5, 5}));
}

void portable_branches(queue &q, int *out) {
  q.single_task([=] {
#ifdef __NVPTX__
     asm("mov.s32 %0, 1;" : "=r"(*out));
#else
     *out = 2;
#endif
   }).wait();
  EXPECT(*out == (q.get_device().is_gpu() ? 1 : 2));
}

int main() {
  queue q{property::queue::in_order()};
  int *out = malloc_shared<int>(8, q);
  RUN(local_memory, q, out);
  RUN(non_uniform_groups, q, out);
  RUN(property_lists, q, out);
  RUN(portable_branches, q, out);
  free(out, q);
}
