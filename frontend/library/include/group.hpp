#define EACH(TYPE, QUERY) \
  if constexpr (D == 1) return TYPE<D>(QUERY(0)); \
  else if constexpr (D == 2) return TYPE<D>(QUERY(0), QUERY(1)); \
  else return TYPE<D>(QUERY(0), QUERY(1), QUERY(2));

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
  size_t __global_id(int d) const { return get_group_id(d) * get_local_range(d) + get_local_id(d); }
  size_t get_id(int d) const { return get_group_id(d); }
  size_t operator[](int d) const { return get_group_id(d); }

  id<D> get_group_id() const { EACH(id, get_group_id) }
  id<D> get_local_id() const { EACH(id, get_local_id) }
  id<D> __global_id() const { EACH(id, __global_id) }
  id<D> get_id() const { return get_group_id(); }
  range<D> get_local_range() const { EACH(range, get_local_range) }
  range<D> get_group_range() const { EACH(range, get_group_range) }
  range<D> get_global_range() const { EACH(range, get_global_range) }
  range<D> get_max_local_range() const { return get_local_range(); }

  size_t get_local_linear_id() const { return __local_linear_id<D>(); }
  size_t get_local_linear_range() const { return __local_linear_range<D>(); }
  size_t get_group_linear_id() const {
    size_t linear = get_group_id(0);
    if constexpr (D > 1) linear = linear * get_group_range(1) + get_group_id(1);
    if constexpr (D > 2) linear = linear * get_group_range(2) + get_group_id(2);
    return linear;
  }
  size_t get_group_linear_range() const { return get_group_range().size(); }
  size_t get_linear_id() const { return get_group_linear_id(); }
  bool leader() const { return __local_linear_id<D>() == 0; }

  void __barrier() const { __intrinsic<void>("barrier.group"); }
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const {
    __intrinsic<void>("fence.acq_rel.group");
  }

  // The copy is done on the spot, so waiting for it is a barrier.
  template <class To, class From>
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
