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
  size_t get_global_range(int d) const { return get_group_range(d) * get_local_range(d); }

  id<D> get_local_id() const { return get_group().get_local_id(); }
  range<D> get_local_range() const { return get_group().get_local_range(); }
  range<D> get_group_range() const { return get_group().get_group_range(); }
  id<D> get_global_id() const { return get_group().__global_id(); }
  range<D> get_global_range() const { return get_group().get_global_range(); }
  nd_range<D> get_nd_range() const { return nd_range<D>(get_global_range(), get_local_range()); }
  id<D> get_offset() const { return id<D>(); }

  size_t get_local_linear_id() const { return get_group().get_local_linear_id(); }
  size_t get_group_linear_id() const { return get_group().get_group_linear_id(); }
  size_t get_global_linear_id() const {
    size_t linear = get_global_id(0);
    if constexpr (D > 1) linear = linear * get_global_range(1) + get_global_id(1);
    if constexpr (D > 2) linear = linear * get_global_range(2) + get_global_id(2);
    return linear;
  }

  auto get_group() const { return group<D>(); }
  auto get_sub_group() const { return sub_group(); }
  auto ext_oneapi_get_root_group() const { return ext::oneapi::experimental::root_group<D>(); }
  auto ext_codeplay_cuda_get_cluster_group() const {
    return ext::codeplay::experimental::cuda::cluster_group<D>();
  }

  void barrier() const { __intrinsic<void>("barrier.group"); }
  void barrier(access::fence_space) const { __intrinsic<void>("barrier.group"); }
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const {
    __intrinsic<void>("fence.acq_rel.group");
  }

  template <class... A> auto async_work_group_copy(A... arguments) const {
    return get_group().async_work_group_copy(arguments...);
  }
  template <class... Events> void wait_for(Events...) const { barrier(); }
};

}
