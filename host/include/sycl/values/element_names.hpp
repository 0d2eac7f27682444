// The names for the elements of a `vec` or a swizzle: `x()`, `s7()`, `lo()` and `wzyx()`.
#pragma once

#include "kinds.hpp"

#include <utility>

namespace sycl::detail {

// `Self` has `operator[]` and `swizzle<...>()`.
template <class Self, int N> class element_names {
  template <int I, class V> static constexpr auto &element(V &whole) {
    static_assert(I < N, "this vec has no such element");
    return whole[I];
  }
  template <int First, int Step, class V, int... I>
  static constexpr auto every(V &&whole, std::integer_sequence<int, I...>) {
    return std::forward<V>(whole).template swizzle<(First + I * Step)...>();
  }
  static constexpr int half_width = (N + 1) / 2;
  using half_indices = std::make_integer_sequence<int, half_width>;

public:
#define SYCL2PTX_ELEMENT(NAME, I)                                                                  \
  constexpr auto &NAME() { return element<I>(static_cast<Self &>(*this)); }                        \
  constexpr auto &NAME() const { return element<I>(static_cast<const Self &>(*this)); }
#define SYCL2PTX_HALF(NAME, FIRST, STEP)                                                           \
  constexpr auto NAME() & {                                                                        \
    return every<FIRST, STEP>(static_cast<Self &>(*this), half_indices());                         \
  }                                                                                                \
  constexpr auto NAME() const & {                                                                  \
    return every<FIRST, STEP>(static_cast<const Self &>(*this), half_indices());                   \
  }                                                                                                \
  constexpr auto NAME() const && {                                                                 \
    return every<FIRST, STEP>(static_cast<const Self &&>(*this), half_indices());                  \
  }
  // clang-format off
  SYCL2PTX_ELEMENT(x, 0) SYCL2PTX_ELEMENT(y, 1) SYCL2PTX_ELEMENT(z, 2) SYCL2PTX_ELEMENT(w, 3)
  SYCL2PTX_ELEMENT(r, 0) SYCL2PTX_ELEMENT(g, 1) SYCL2PTX_ELEMENT(b, 2) SYCL2PTX_ELEMENT(a, 3)
  SYCL2PTX_ELEMENT(s0, 0) SYCL2PTX_ELEMENT(s1, 1) SYCL2PTX_ELEMENT(s2, 2) SYCL2PTX_ELEMENT(s3, 3)
  SYCL2PTX_ELEMENT(s4, 4) SYCL2PTX_ELEMENT(s5, 5) SYCL2PTX_ELEMENT(s6, 6) SYCL2PTX_ELEMENT(s7, 7)
  SYCL2PTX_ELEMENT(s8, 8) SYCL2PTX_ELEMENT(s9, 9) SYCL2PTX_ELEMENT(sA, 10) SYCL2PTX_ELEMENT(sB, 11)
  SYCL2PTX_ELEMENT(sC, 12) SYCL2PTX_ELEMENT(sD, 13) SYCL2PTX_ELEMENT(sE, 14)
  SYCL2PTX_ELEMENT(sF, 15)
  SYCL2PTX_HALF(lo, 0, 1) SYCL2PTX_HALF(hi, half_width, 1)
  SYCL2PTX_HALF(even, 0, 2) SYCL2PTX_HALF(odd, 1, 2)
#undef SYCL2PTX_HALF
#undef SYCL2PTX_ELEMENT

// Every name of two to four letters. There are 672, so a program has to ask for them.
#ifdef SYCL_SIMPLE_SWIZZLES
#define SYCL2PTX_QUALIFIED(QUALIFIERS, NAME, ...) \
  template <class V = Self> constexpr auto NAME() QUALIFIERS { \
    return static_cast<V QUALIFIERS>(*this).template swizzle<__VA_ARGS__>(); \
  }
#define SYCL2PTX_NAME(...) SYCL2PTX_QUALIFIED(&, __VA_ARGS__) \
  SYCL2PTX_QUALIFIED(const &, __VA_ARGS__) SYCL2PTX_QUALIFIED(const &&, __VA_ARGS__)
#define SYCL2PTX_THREE(A, B, C, D, NAME, ...) SYCL2PTX_NAME(NAME, __VA_ARGS__) \
  SYCL2PTX_NAME(NAME##A, __VA_ARGS__, 0) SYCL2PTX_NAME(NAME##B, __VA_ARGS__, 1) \
  SYCL2PTX_NAME(NAME##C, __VA_ARGS__, 2) SYCL2PTX_NAME(NAME##D, __VA_ARGS__, 3)
#define SYCL2PTX_TWO(A, B, C, D, NAME, ...) SYCL2PTX_NAME(NAME, __VA_ARGS__) \
  SYCL2PTX_THREE(A, B, C, D, NAME##A, __VA_ARGS__, 0) \
  SYCL2PTX_THREE(A, B, C, D, NAME##B, __VA_ARGS__, 1) \
  SYCL2PTX_THREE(A, B, C, D, NAME##C, __VA_ARGS__, 2) \
  SYCL2PTX_THREE(A, B, C, D, NAME##D, __VA_ARGS__, 3)
#define SYCL2PTX_ONE(A, B, C, D, NAME, I) \
  SYCL2PTX_TWO(A, B, C, D, NAME##A, I, 0) SYCL2PTX_TWO(A, B, C, D, NAME##B, I, 1) \
  SYCL2PTX_TWO(A, B, C, D, NAME##C, I, 2) SYCL2PTX_TWO(A, B, C, D, NAME##D, I, 3)
  SYCL2PTX_ONE(x, y, z, w, x, 0) SYCL2PTX_ONE(x, y, z, w, y, 1)
  SYCL2PTX_ONE(x, y, z, w, z, 2) SYCL2PTX_ONE(x, y, z, w, w, 3)
  SYCL2PTX_ONE(r, g, b, a, r, 0) SYCL2PTX_ONE(r, g, b, a, g, 1)
  SYCL2PTX_ONE(r, g, b, a, b, 2) SYCL2PTX_ONE(r, g, b, a, a, 3)
#undef SYCL2PTX_ONE
#undef SYCL2PTX_TWO
#undef SYCL2PTX_THREE
#undef SYCL2PTX_NAME
#undef SYCL2PTX_QUALIFIED
#endif
  // clang-format on
};

} // namespace sycl::detail
