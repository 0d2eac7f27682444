namespace sycl::ext::oneapi::experimental {

// Every work-item of the launch, as one group. Its barrier needs a cooperative launch.
template <int D> class root_group {
public:
  using id_type = id<D>;
  using range_type = range<D>;
  using linear_id_type = size_t;
  static constexpr int dimensions = D;
  static constexpr memory_scope fence_scope = memory_scope::device;

  id<D> get_group_id() const { return id<D>(); }
  id<D> get_local_id() const { return nd_item<D>().get_global_id(); }
  range<D> get_group_range() const { return range<D>() + 1; }
  range<D> get_local_range() const { return nd_item<D>().get_global_range(); }
  range<D> get_max_local_range() const { return get_local_range(); }
  size_t get_group_linear_id() const { return 0; }
  size_t get_local_linear_id() const { return nd_item<D>().get_global_linear_id(); }
  size_t get_group_linear_range() const { return 1; }
  size_t get_local_linear_range() const { return get_local_range().size(); }
  bool leader() const { return get_local_linear_id() == 0; }

  void __barrier() const { __intrinsic<void>("barrier.root"); }
};

}
