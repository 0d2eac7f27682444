namespace sycl {

// A warp: 32 work-items of consecutive linear ids. The last one of a work-group may be short.
class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = unsigned;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  unsigned get_local_linear_id() const { return __intrinsic<unsigned>("lane_id"); }
  unsigned get_group_linear_id() const { return __local_linear_id<3>() / 32; }
  unsigned get_group_linear_range() const { return (__local_linear_range<3>() + 31) / 32; }
  unsigned get_local_linear_range() const {
    unsigned left = __local_linear_range<3>() - get_group_linear_id() * 32;
    return left < 32 ? left : 32;
  }
  auto get_local_id() const { return id<1>(get_local_linear_id()); }
  auto get_group_id() const { return id<1>(get_group_linear_id()); }
  auto get_local_range() const { return range<1>(get_local_linear_range()); }
  auto get_group_range() const { return range<1>(get_group_linear_range()); }
  auto get_max_local_range() const { return range<1>(32); }
  bool leader() const { return get_local_linear_id() == 0; }
  friend bool operator==(sub_group, sub_group) { return true; }

  void __barrier() const { __intrinsic<void>("barrier.sub_group"); }
  void barrier() const { __barrier(); }
  void barrier(access::fence_space) const { __barrier(); }

  template <class T> T shuffle(T x, unsigned lane) const { return __shuffle_index(x, lane); }
  template <class T> T shuffle_up(T x, unsigned delta) const { return __shuffle_up(x, delta); }
  template <class T> T shuffle_down(T x, unsigned delta) const { return __shuffle_down(x, delta); }
  template <class T> T shuffle_xor(T x, unsigned mask) const { return __shuffle_xor(x, mask); }

  // The elements of a work-item's `vec` lie a whole sub-group apart.
  template <class Pointer> auto load(Pointer from) const { return from[get_local_linear_id()]; }
  template <int N, class Pointer> auto load(Pointer from) const {
    vec<decltype(load(from)), N> loaded;
    for (int i = 0; i < N; ++i) loaded[i] = from[32 * i + get_local_linear_id()];
    return loaded;
  }
  template <int N = 1, class Pointer, class T> void store(Pointer to, const T& x) const {
    if constexpr (!__is_vector<T> || __is_vector<decltype(load(to))>) to[get_local_linear_id()] = x;
    else for (int i = 0; i < T::__count; ++i) to[32 * i + get_local_linear_id()] = x[i];
  }
};

namespace ext::oneapi {
using sycl::sub_group;
}

}
