namespace sycl {

template <int D = 1, bool WithOffset = true> class item {
  id<D> index;
  range<D> sizes;

public:
  static constexpr int dimensions = D;
  constexpr item(const id<D>& at, const range<D>& within) : index(at), sizes(within) {}
  constexpr id<D> get_id() const { return index; }
  constexpr size_t get_id(int dimension) const { return index.__values[dimension]; }
  constexpr size_t operator[](int dimension) const { return index.__values[dimension]; }
  constexpr range<D> get_range() const { return sizes; }
  constexpr size_t get_range(int dimension) const { return sizes.__values[dimension]; }
  constexpr id<D> get_offset() const { return id<D>(); }
  constexpr size_t get_offset(int) const { return 0; }
  constexpr size_t get_linear_id() const { return __linear(index, sizes); }
  constexpr operator size_t() const requires (D == 1) { return index.__values[0]; }
  constexpr operator item<D, !WithOffset>() const { return item<D, !WithOffset>(index, sizes); }
};

template <int D>
item<D> __make_item(size_t i0, size_t i1, size_t i2, size_t n0, size_t n1, size_t n2) {
  if constexpr (D == 1) return item<D>(id<D>(i0), range<D>(n0));
  else if constexpr (D == 2) return item<D>(id<D>(i0, i1), range<D>(n0, n1));
  else return item<D>(id<D>(i0, i1, i2), range<D>(n0, n1, n2));
}

}
