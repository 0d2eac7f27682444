namespace sycl {

template <int D = 1> class nd_range {
  range<D> global, local;
  id<D> offset;

public:
  static constexpr int dimensions = D;
  constexpr nd_range() {}
  constexpr nd_range(range<D> global_size, range<D> local_size)
      : global(global_size), local(local_size) {}
  constexpr nd_range(range<D> global_size, range<D> local_size, id<D> first)
      : global(global_size), local(local_size), offset(first) {}
  constexpr range<D> get_global_range() const { return global; }
  constexpr range<D> get_local_range() const { return local; }
  constexpr range<D> get_group_range() const { return global / local; }
  constexpr id<D> get_offset() const { return offset; }

  friend constexpr bool operator==(const nd_range& a, const nd_range& b) {
    return a.global == b.global && a.local == b.local && a.offset == b.offset;
  }
};
nd_range(size_t, size_t) -> nd_range<1>;

}
