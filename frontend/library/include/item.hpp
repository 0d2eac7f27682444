namespace sycl {

// Holds plain numbers, so that a kernel which asks only for those never instantiates `id`.
template <int D = 1, bool WithOffset = true> class item {
public:
  size_t __id[D], __range[D], __offset[D] = {};

  static constexpr int dimensions = D;
  id<D> get_id() const { return __builtin_bit_cast(id<D>, __id); }
  size_t get_id(int dimension) const { return __id[dimension]; }
  size_t operator[](int dimension) const { return __id[dimension]; }
  range<D> get_range() const { return __builtin_bit_cast(range<D>, __range); }
  size_t get_range(int dimension) const { return __range[dimension]; }
  id<D> get_offset() const { return __builtin_bit_cast(id<D>, __offset); }
  size_t get_offset(int dimension) const { return __offset[dimension]; }
  size_t get_linear_id() const {
#define AT(d) (__id[d] - __offset[d])
    if constexpr (D == 1) return AT(0);
    else if constexpr (D == 2) return AT(0) * __range[1] + AT(1);
    else return (AT(0) * __range[1] + AT(1)) * __range[2] + AT(2);
  }
  operator size_t() const requires (D == 1) { return __id[0]; }
  operator item<D, !WithOffset>() const { return __builtin_bit_cast(item<D, !WithOffset>, *this); }

  friend bool operator==(const item& a, const item& b) {
    return a.get_id() == b.get_id() && a.get_range() == b.get_range() &&
           a.get_offset() == b.get_offset();
  }
};

template <int D>
item<D> __make_item(size_t i0, size_t i1, size_t i2, size_t n0, size_t n1, size_t n2) {
  if constexpr (D == 1) return {{i0}, {n0}};
  else if constexpr (D == 2) return {{i0, i1}, {n0, n1}};
  else return {{i0, i1, i2}, {n0, n1, n2}};
}

template <int D, class... Sizes> item<D> __moved_item(item<D> made, Sizes... by) {
  const size_t offset[] = {by...};
  for (int d = 0; d < D; ++d) made.__id[d] += made.__offset[d] = offset[d];
  return made;
}

}
