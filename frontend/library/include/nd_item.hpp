// A cast is much quicker to check than the choice among constructors.
#define EACH(TYPE, QUERY) { \
    size_t values[D]; \
    values[0] = QUERY(0); \
    if constexpr (D > 1) values[1] = QUERY(1); \
    if constexpr (D > 2) values[2] = QUERY(2); \
    return __builtin_bit_cast(TYPE<D>, values); \
  }

namespace sycl {

// Holds nothing: every query reads the hardware's registers.
template <int D = 1> class nd_item {
public:
  static constexpr int dimensions = D;

  size_t get_local_id(int d) const { return __work_item("local_id", D, d); }
  size_t get_local_range(int d) const { return __work_item("local_size", D, d); }
  size_t get_group(int d) const { return __work_item("group_id", D, d); }
  size_t get_group_range(int d) const { return __work_item("group_count", D, d); }
  size_t get_global_id(int d) const {
    return size_t(__work_item("group_id", D, d)) * __work_item("local_size", D, d) +
           __work_item("local_id", D, d);
  }
  size_t get_global_range(int d) const {
    return size_t(__work_item("group_count", D, d)) * __work_item("local_size", D, d);
  }

  id<D> get_local_id() const EACH(id, get_local_id)
  id<D> __group_id() const EACH(id, get_group)
  id<D> get_global_id() const EACH(id, get_global_id)
  range<D> get_local_range() const EACH(range, get_local_range)
  range<D> get_group_range() const EACH(range, get_group_range)
  range<D> get_global_range() const EACH(range, get_global_range)
  nd_range<D> get_nd_range() const { return nd_range<D>(get_global_range(), get_local_range()); }
  id<D> get_offset() const { return id<D>(); }

  size_t get_local_linear_id() const { return __local_linear_id<D>(); }
  size_t get_group_linear_id() const {
    size_t linear = get_group(0);
    if constexpr (D > 1) linear = linear * get_group_range(1) + get_group(1);
    if constexpr (D > 2) linear = linear * get_group_range(2) + get_group(2);
    return linear;
  }
  size_t get_global_linear_id() const {
    size_t linear = get_global_id(0);
    if constexpr (D > 1) linear = linear * get_global_range(1) + get_global_id(1);
    if constexpr (D > 2) linear = linear * get_global_range(2) + get_global_id(2);
    return linear;
  }

  // A kernel that is launched with an offset runs these instead; see substitutes.py.
  size_t __unmoved_id(int d) const { return get_group(d) * get_local_range(d) + get_local_id(d); }
  size_t __offset(int d) const { return __launch_offset()[d]; }
  size_t __moved_get_global_id(int d) const { return __unmoved_id(d) + __offset(d); }
  id<D> __moved_get_offset() const EACH(id, __offset)
  nd_range<D> __moved_get_nd_range() const {
    return nd_range<D>(get_global_range(), get_local_range(), get_offset());
  }
  size_t __moved_get_global_linear_id() const {
    size_t linear = 0;
    for (int d = 0; d < D; ++d) linear = linear * get_global_range(d) + __unmoved_id(d);
    return linear;
  }

  group<D> get_group() const { return {}; }
  auto get_sub_group() const { return sub_group(); }
  auto ext_oneapi_get_root_group() const { return ext::oneapi::experimental::root_group<D>(); }
  auto ext_codeplay_cuda_get_cluster_group() const {
    return ext::codeplay::experimental::cuda::cluster_group<D>();
  }

  void barrier() const { __intrinsic<void>("barrier.group"); }
  void barrier(access::fence_space) const { __intrinsic<void>("barrier.group"); }
  template <access_mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const {
    __intrinsic<void>("fence.acq_rel.group");
  }

  template <class Element = void, class... A> auto async_work_group_copy(A... arguments) const {
    return get_group().async_work_group_copy(arguments...);
  }
  template <class... Events> void wait_for(Events...) const { device_event().wait(); }

  // A work-item only ever sees its own.
  friend bool operator==(nd_item, nd_item) { return true; }
};

}
