namespace sycl::ext::codeplay::experimental::cuda {

// The "group" queries place the work-group in its cluster; the "local" ones, the work-item.
template <int D> class cluster_group {
public:
  using id_type = id<D>;
  using range_type = range<D>;
  using linear_id_type = unsigned;
  static constexpr int dimensions = D;
  static constexpr memory_scope fence_scope = memory_scope::ext_codeplay_cuda_cluster_group;

  id<D> get_group_id() const {
    id<D> result;
    for (int d = 0; d < D; ++d) result[d] = __work_item("cluster_group_id", D, d);
    return result;
  }
  range<D> get_group_range() const {
    range<D> result;
    for (int d = 0; d < D; ++d) result[d] = __work_item("cluster_size", D, d);
    return result;
  }
  id<D> get_local_id() const {
    return get_group_id() * group<D>().get_local_range() + group<D>().get_local_id();
  }
  range<D> get_local_range() const { return get_group_range() * group<D>().get_local_range(); }
  unsigned get_group_linear_id() const { return __linear(get_group_id(), get_group_range()); }
  unsigned get_local_linear_id() const { return __linear(get_local_id(), get_local_range()); }
  unsigned get_group_linear_range() const { return get_group_range().size(); }
  unsigned get_local_linear_range() const { return get_local_range().size(); }
  bool leader() const { return get_local_linear_id() == 0; }

  // The same place in the local memory of another work-group of the cluster.
  template <class T> T* map_cluster_local_pointer(T* pointer, unsigned group_linear_id) const {
    return (T*)__intrinsic<void*>("cluster_map", (void*)pointer, group_linear_id);
  }

  void __barrier() const { __intrinsic<void>("barrier.cluster"); }
};

}
