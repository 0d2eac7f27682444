// `id`, `range` and `nd_range`: one to three sizes, with arithmetic on each.
#pragma once

#include "kinds.hpp"

namespace sycl {

template <int D = 1, bool WithOffset = true> class item;

namespace detail {

template <class Self, class T> constexpr bool is_index_operand() {
  if constexpr (std::is_class_v<T>)
    return std::is_convertible_v<T, Self>;
  else
    return std::is_integral_v<T> || std::is_enum_v<T>;
}
template <class Self, class L, class R>
using when_indices = when<(std::is_same_v<L, Self> || std::is_same_v<R, Self>) &&
                          is_index_operand<Self, L>() && is_index_operand<Self, R>()>;

template <class Self, int D> class index {
  static_assert(D >= 1 && D <= 3, "SYCL has one to three dimensions");

  template <class T> static constexpr size_t at(const T &operand, [[maybe_unused]] int dimension) {
    if constexpr (std::is_class_v<T>)
      return Self(operand)[dimension];
    else
      return static_cast<size_t>(operand);
  }

  size_t values[D];

protected:
  template <class... Sizes> constexpr explicit index(Sizes... sizes) : values{sizes...} {}

public:
  static constexpr int dimensions = D;
  constexpr size_t get(int dimension) const { return values[dimension]; }
  constexpr size_t &operator[](int dimension) { return values[dimension]; }
  constexpr size_t operator[](int dimension) const { return values[dimension]; }

// Both operands are deduced, so that a floating one is left to the built-in operator.
#define SYCL2PTX_BINARY(OP)                                                                        \
  template <class L, class R, when_indices<Self, L, R> = 0>                                        \
  friend constexpr Self operator OP(const L &left, const R &right) {                               \
    Self result;                                                                                   \
    for (int d = 0; d < D; ++d)                                                                    \
      result[d] = at(left, d) OP at(right, d);                                                     \
    return result;                                                                                 \
  }
#define SYCL2PTX_ARITHMETIC(OP)                                                                    \
  SYCL2PTX_BINARY(OP)                                                                              \
  template <class R = Self> friend constexpr Self &operator OP## = (Self & left, const R &right) { \
    for (int d = 0; d < D; ++d)                                                                    \
      left[d] OP## = at(right, d);                                                                 \
    return left;                                                                                   \
  }
  // clang-format off
  SYCL2PTX_ARITHMETIC(+) SYCL2PTX_ARITHMETIC(-) SYCL2PTX_ARITHMETIC(*) SYCL2PTX_ARITHMETIC(/)
  SYCL2PTX_ARITHMETIC(%) SYCL2PTX_ARITHMETIC(<<) SYCL2PTX_ARITHMETIC(>>) SYCL2PTX_ARITHMETIC(&)
  SYCL2PTX_ARITHMETIC(|) SYCL2PTX_ARITHMETIC(^) SYCL2PTX_BINARY(&&) SYCL2PTX_BINARY(||)
  SYCL2PTX_BINARY(<) SYCL2PTX_BINARY(>) SYCL2PTX_BINARY(<=) SYCL2PTX_BINARY(>=)
#undef SYCL2PTX_ARITHMETIC
#undef SYCL2PTX_BINARY

  friend constexpr Self operator+(const Self &self) { return self; }
  // clang-format on
  friend constexpr Self operator-(const Self &self) { return 0 - self; }
  friend constexpr Self &operator++(Self &self) { return self += 1; }
  friend constexpr Self &operator--(Self &self) { return self -= 1; }
  friend constexpr Self operator++(Self &self, int) { return (self += 1) - 1; }
  friend constexpr Self operator--(Self &self, int) { return (self -= 1) + 1; }

  template <class L, class R, when_indices<Self, L, R> = 0>
  friend constexpr bool operator==(const L &left, const R &right) {
    for (int d = 0; d < D; ++d)
      if (at(left, d) != at(right, d))
        return false;
    return true;
  }
  template <class L, class R, when_indices<Self, L, R> = 0>
  friend constexpr bool operator!=(const L &left, const R &right) {
    return !(left == right);
  }
};

} // namespace detail

template <int D = 1> class range : public detail::index<range<D>, D> {
  using sizes = detail::index<range<D>, D>;

public:
  constexpr range() : sizes() {}
  template <int N = D, detail::when<N == 1> = 0> constexpr range(size_t a) : sizes(a) {}
  template <int N = D, detail::when<N == 2> = 0>
  constexpr range(size_t a, size_t b) : sizes(a, b) {}
  template <int N = D, detail::when<N == 3> = 0>
  constexpr range(size_t a, size_t b, size_t c) : sizes(a, b, c) {}

  constexpr size_t size() const {
    size_t product = 1;
    for (int d = 0; d < D; ++d)
      product *= this->get(d);
    return product;
  }
};
range(size_t) -> range<1>;
range(size_t, size_t) -> range<2>;
range(size_t, size_t, size_t) -> range<3>;

template <int D = 1> class id : public detail::index<id<D>, D> {
  using sizes = detail::index<id<D>, D>;

public:
  constexpr id() : sizes() {}
  template <int N = D, detail::when<N == 1> = 0> constexpr id(size_t a) : sizes(a) {}
  template <int N = D, detail::when<N == 2> = 0> constexpr id(size_t a, size_t b) : sizes(a, b) {}
  template <int N = D, detail::when<N == 3> = 0>
  constexpr id(size_t a, size_t b, size_t c) : sizes(a, b, c) {}
  constexpr id(const range<D> &from) : sizes() {
    for (int d = 0; d < D; ++d)
      (*this)[d] = from[d];
  }
  template <bool WithOffset> constexpr id(const item<D, WithOffset> &from) : id(from.get_id()) {}

  constexpr operator std::conditional_t<D == 1, size_t, detail::no_conversion>() const {
    return this->get(0);
  }
};
id(size_t) -> id<1>;
id(size_t, size_t) -> id<2>;
id(size_t, size_t, size_t) -> id<3>;

namespace detail {
// Only in an object file that has this mark do `nd_range` kernels take an offset.
template <int D> struct __attribute__((visibility("hidden"))) offset_users {
  __attribute__((used)) static inline char mark;
};
} // namespace detail

template <int D = 1> class nd_range {
  range<D> global, local;
  id<D> offset;

public:
  static constexpr int dimensions = D;
  constexpr nd_range() = default;
  constexpr nd_range(range<D> global_size, range<D> local_size)
      : global(global_size), local(local_size) {}
  constexpr nd_range(range<D> global_size, range<D> local_size, id<D> first)
      : global(global_size), local(local_size), offset(first) {
    static_cast<void>(&detail::offset_users<D>::mark);
  }
  constexpr range<D> get_global_range() const { return global; }
  constexpr range<D> get_local_range() const { return local; }
  constexpr range<D> get_group_range() const { return global / local; }
  constexpr id<D> get_offset() const { return offset; }

  friend constexpr bool operator==(const nd_range &a, const nd_range &b) {
    return a.global == b.global && a.local == b.local && a.offset == b.offset;
  }
  friend constexpr bool operator!=(const nd_range &a, const nd_range &b) { return !(a == b); }
};
nd_range(size_t, size_t) -> nd_range<1>;

namespace detail {

// The position of `at` among `sizes`, whose last dimension varies fastest.
template <int D> constexpr size_t linear(const id<D> &at, const range<D> &sizes) {
  size_t position = 0;
  for (int d = 0; d < D; ++d)
    position = position * sizes[d] + at[d];
  return position;
}

} // namespace detail

} // namespace sycl
