// What all non-uniform groups are: some lanes of a sub-group, named by a mask. Each collective
// waits for those lanes only.

namespace sycl {

// With a `Size`, they are an aligned run of that many. With 0, they are any.
template <unsigned Size> class __some_lanes {
  static unsigned lane() { return __intrinsic<unsigned>("lane_id"); }

public:
  using __is_non_uniform = void;
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = unsigned;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  unsigned __mask, __group, __groups;

  unsigned get_local_linear_id() const {
    if constexpr (Size) return lane() % Size;
    else return sycl::popcount(__lanes_below());
  }
  unsigned get_local_linear_range() const { return Size ? Size : sycl::popcount(__mask); }
  unsigned get_group_linear_id() const { return __group; }
  unsigned get_group_linear_range() const { return __groups; }
  auto get_local_id() const { return id<1>(get_local_linear_id()); }
  auto get_group_id() const { return id<1>(__group); }
  auto get_local_range() const { return range<1>(get_local_linear_range()); }
  auto get_group_range() const { return range<1>(__groups); }
  bool leader() const { return get_local_linear_id() == 0; }

  void __barrier() const { __intrinsic<void>("barrier.among", __mask); }
  unsigned __lanes_below() const { return __mask & ~(~0u << lane()); }
  unsigned __ballot(bool vote) const { return __intrinsic<unsigned>("ballot.among", __mask, vote); }

  // The caller's own lane if the group has no such member.
  unsigned __lane_of(unsigned member) const {
    if (member >= get_local_linear_range()) return lane();
    if constexpr (Size) return lane() / Size * Size + member;
    if (member == 0) return sycl::ctz(__mask);
    unsigned found = 0;
#pragma unroll
    for (unsigned step = 16; step; step /= 2)
      if (sycl::popcount(__mask & ~(~0u << (found + step))) <= member) found += step;
    return found;
  }

  template <class T> T __from_lane(T value, unsigned source) const {
    unsigned words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (unsigned i = 0; i < (sizeof(T) + 3) / 4; ++i)
      words[i] = __intrinsic<unsigned>("shuffle.among", __mask, words[i], source);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
  }

  template <class T, class Operation> T __scan(T x, Operation operation) const {
    unsigned member = get_local_linear_id();
    if constexpr (Size) {
#pragma unroll
      for (unsigned distance = 1; distance < Size; distance *= 2) {
        T other = __from_lane(x, __lane_of(member - distance));
        if (member >= distance) x = __combine(operation, other, x);
      }
    } else {
      // The source's own source lies twice as far back.
      unsigned source = __previous_lane();
      for (unsigned distance = 1; distance < get_local_linear_range(); distance *= 2) {
        T other = __from_lane(x, source);
        source = __from_lane(source, source);
        if (member >= distance) x = __combine(operation, other, x);
      }
    }
    return x;
  }
  unsigned __previous_lane() const { return leader() ? lane() : 31 - sycl::clz(__lanes_below()); }
};

#define LANES __some_lanes<Size> g
template <unsigned Size, class T> T select_from_group(LANES, T x, unsigned member) {
  return g.__from_lane(x, g.__lane_of(member));
}
template <unsigned Size, class T> T group_broadcast(LANES, T x, unsigned member = 0) {
  return sycl::select_from_group(g, x, member);
}
template <unsigned Size, class T> T shift_group_left(LANES, T x, unsigned delta = 1) {
  return sycl::select_from_group(g, x, g.get_local_linear_id() + delta);
}
template <unsigned Size, class T> T shift_group_right(LANES, T x, unsigned delta = 1) {
  return sycl::select_from_group(g, x, g.get_local_linear_id() - delta);
}
template <unsigned Size, class T> T permute_group_by_xor(LANES, T x, unsigned mask) {
  return sycl::select_from_group(g, x, g.get_local_linear_id() ^ mask);
}

template <unsigned Size> bool any_of_group(LANES, bool vote) { return g.__ballot(vote) != 0; }

template <unsigned Size, class T, class Operation>
T reduce_over_group(LANES, T x, Operation operation) {
  if constexpr (__has_instruction<T, Operation>)
    if (__intrinsic<bool>("gpu_only.has_reduce"))
      return __reduce_by_instruction<Operation>(x, g.__mask);
  return g.__from_lane(g.__scan(x, operation), 31 - sycl::clz(g.__mask));
}

template <unsigned Size, class T, class Operation>
T inclusive_scan_over_group(LANES, T x, Operation operation) {
  return g.__scan(x, operation);
}

}
