#define READ(d) { \
    position[d] = __work_item("group_id", D, d); \
    count[d] = __work_item("group_count", D, d); \
    size[d] = __work_item("local_size", D, d); \
  }
// An array that is indexed at run time could not stay in registers.
#define AT(ALL) (D == 1 || d == 0 ? +ALL[0] : D == 2 || d == 1 ? +ALL[D > 1] : +ALL[D - 1])

namespace sycl {

// It holds its ids and sizes, so that it means the same in another kernel or on the host.
template <int D = 1> class group {
  unsigned position[D], count[D], size[D];

  template <class Index> static Index widened(const unsigned (&all)[D]) {
    size_t values[D];
    for (int d = 0; d < D; ++d) values[d] = all[d];
    return __builtin_bit_cast(Index, values);
  }

public:
  using id_type = id<D>;
  using range_type = range<D>;
  using linear_id_type = size_t;
  static constexpr int dimensions = D;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() {
    READ(0)
    if constexpr (D > 1) READ(1)
    if constexpr (D > 2) READ(2)
  }

  size_t get_group_id(int d) const { return AT(position); }
  size_t get_local_id(int d) const { return __work_item("local_id", D, d); }
  size_t get_local_range(int d) const { return AT(size); }
  size_t get_group_range(int d) const { return AT(count); }
  size_t get_global_range(int d) const { return get_group_range(d) * get_local_range(d); }
  size_t get_id(int d) const { return get_group_id(d); }
  size_t operator[](int d) const { return get_group_id(d); }

  id<D> get_group_id() const { return widened<id<D>>(position); }
  id<D> get_local_id() const { return nd_item<D>().get_local_id(); }
  id<D> get_id() const { return get_group_id(); }
  range<D> get_local_range() const { return widened<range<D>>(size); }
  range<D> get_group_range() const { return widened<range<D>>(count); }
  range<D> get_global_range() const { return get_group_range() * get_local_range(); }
  range<D> get_max_local_range() const { return get_local_range(); }

  size_t get_local_linear_id() const { return __local_linear_id<D>(); }
  size_t get_local_linear_range() const {
    unsigned product = size[0];
    if constexpr (D > 1) product *= size[1];
    if constexpr (D > 2) product *= size[2];
    return product;
  }
  size_t get_group_linear_id() const {
    size_t linear = position[0];
    if constexpr (D > 1) linear = linear * count[1] + position[1];
    if constexpr (D > 2) linear = linear * count[2] + position[2];
    return linear;
  }
  size_t get_group_linear_range() const { return get_group_range().size(); }
  size_t get_linear_id() const { return get_group_linear_id(); }
  bool leader() const { return __local_linear_id<D>() == 0; }
  friend bool operator==(const group& a, const group& b) {
    return a.get_id() == b.get_id() && a.get_group_range() == b.get_group_range() &&
           a.get_local_range() == b.get_local_range();
  }

  void __barrier() const { __intrinsic<void>("barrier.group"); }
  template <access_mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const {
    __intrinsic<void>("fence.acq_rel.group");
  }

  // The copy is done on the spot, so waiting for it is a barrier.
  template <class Element = void, class To, class From>
  auto async_work_group_copy(To to, From from, size_t length, size_t stride = 1) const {
    constexpr bool gathers = To::address_space == access::address_space::local_space;
    for (size_t i = __first_to_copy(); i < length; i += __copiers())
      to[gathers ? i : i * stride] = from[gathers ? i * stride : i];
    return device_event();
  }
  template <class... Events> void wait_for(Events...) const { device_event().wait(); }
  size_t __first_to_copy() const { return __local_linear_id<D>(); }
  size_t __copiers() const { return __local_linear_range<D>(); }
  // At work-group scope one work-item does it all; see substitutes.py.
  size_t __alone_first_to_copy() const { return 0; }
  size_t __alone_copiers() const { return 1; }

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
  void __alone_wait() const {}
};

}
