namespace sycl {

template <int D = 1> class group {
public:
  using id_type = id<D>;
  using range_type = range<D>;
  using linear_id_type = size_t;
  static constexpr int dimensions = D;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  size_t get_group_id(int d) const { return __work_item("group_id", D, d); }
  size_t get_local_id(int d) const { return __work_item("local_id", D, d); }
  size_t get_local_range(int d) const { return __work_item("local_size", D, d); }
  size_t get_group_range(int d) const { return __work_item("group_count", D, d); }
  size_t get_global_range(int d) const { return get_group_range(d) * get_local_range(d); }
  size_t get_id(int d) const { return get_group_id(d); }
  size_t operator[](int d) const { return get_group_id(d); }

  id<D> get_group_id() const { return nd_item<D>().__group_id(); }
  id<D> get_local_id() const { return nd_item<D>().get_local_id(); }
  id<D> get_id() const { return get_group_id(); }
  range<D> get_local_range() const { return nd_item<D>().get_local_range(); }
  range<D> get_group_range() const { return nd_item<D>().get_group_range(); }
  range<D> get_global_range() const { return nd_item<D>().get_global_range(); }
  range<D> get_max_local_range() const { return get_local_range(); }

  size_t get_local_linear_id() const { return __local_linear_id<D>(); }
  size_t get_local_linear_range() const { return __local_linear_range<D>(); }
  size_t get_group_linear_id() const { return nd_item<D>().get_group_linear_id(); }
  size_t get_group_linear_range() const { return get_group_range().size(); }
  size_t get_linear_id() const { return get_group_linear_id(); }
  bool leader() const { return __local_linear_id<D>() == 0; }
  friend bool operator==(group, group) { return true; }

  void __barrier() const { __intrinsic<void>("barrier.group"); }
  template <access_mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const {
    __intrinsic<void>("fence.acq_rel.group");
  }

  // The copy is done on the spot, so waiting for it is a barrier.
  template <class Element = void, class To, class From>
  auto async_work_group_copy(To to, From from, size_t count, size_t stride = 1) const {
    constexpr bool gathers = To::address_space == access::address_space::local_space;
    for (size_t i = get_local_linear_id(); i < count; i += get_local_linear_range())
      to[gathers ? i : i * stride] = from[gathers ? i * stride : i];
    return device_event();
  }
  template <class... Events> void wait_for(Events...) const { __barrier(); }

  template <class Body> void parallel_for_work_item(const Body& body) const {
    __for_work_items<0>(id<D>(), get_local_range(), body);
  }
  template <class Body> void parallel_for_work_item(range<D> logical, const Body& body) const {
    __for_work_items<0>(id<D>(), logical, body);
  }
};

class device_event {
public:
  void wait() const { __intrinsic<void>("barrier.group"); }
};

}
