// `vec` and `marray`, with their aliases.
#pragma once

#include "lanes.hpp"
#include "swizzle.hpp"

namespace sycl {

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3, r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

namespace detail {
// Three elements take the room of four.
template <int N> inline constexpr int stored = N == 3 ? 4 : N;
template <class T, int N>
inline constexpr size_t vec_alignment = sizeof(T) * N >= 64 ? 64 : sizeof(T) * stored<N>;
} // namespace detail

template <class T, int N>
class alignas(detail::vec_alignment<T, N>) vec
    : public detail::lanes<vec<T, N>, T, N, detail::stored<N>>,
      public detail::element_names<vec<T, N>, N> {
  static_assert((N >= 1 && N <= 4) || N == 8 || N == 16, "a vec has 1, 2, 3, 4, 8 or 16 elements");
  using lanes = detail::lanes<vec, T, N, detail::stored<N>>;

  template <int... I, class V> static constexpr auto view(V &whole) {
    static_assert(((I >= 0 && I < detail::stored<N>) && ...), "this vec has no such element");
    if constexpr (sizeof...(I) == 1)
      return detail::single_swizzle<T, decltype(whole[0])>(whole[I]...);
    else
      return detail::multiple_swizzle<vec<T, sizeof...(I)>, V, I...>(&whole);
  }

public:
  using element_type = T;

  vec() = default;
  template <int M = N, detail::when<(M > 1)> = 0> explicit constexpr vec(const T &value) : lanes() {
    this->fill(value);
  }
  template <int M = N, detail::when<M == 1> = 0> constexpr vec(const T &value) : lanes() {
    this->fill(value);
  }
  template <class... Parts, detail::when_parts<T, N, Parts...> = 0>
  constexpr vec(const Parts &...parts) : lanes() {
    this->join(parts...);
  }
  template <class = void> constexpr vec &operator=(const T &value) { return *this = vec(value); }
  constexpr operator std::conditional_t<N == 1, T, detail::no_conversion>() const {
    return (*this)[0];
  }

  static constexpr size_t byte_size() noexcept { return sizeof(T) * detail::stored<N>; }
  static constexpr size_t get_size() { return byte_size(); }
  static constexpr size_t get_count() { return N; }

  // A swizzle is a view, but of a temporary it is a copy, which may outlive that.
  template <int... I> constexpr auto swizzle() & { return view<I...>(*this); }
  template <int... I> constexpr auto swizzle() const & { return view<I...>(*this); }
  template <int... I> constexpr auto swizzle() const && {
    if constexpr (sizeof...(I) == 1)
      return detail::single_swizzle<T, T>(view<I...>(*this)[0]);
    else
      return view<I...>(*this).operator vec<T, sizeof...(I)>();
  }

  template <class U, rounding_mode Mode = rounding_mode::automatic> vec<U, N> convert() const {
    return detail::generate<vec<U, N>>([&](int i) { return detail::convert<U, Mode>((*this)[i]); });
  }
  template <class Vector> Vector as() const {
    static_assert(sizeof(Vector) == sizeof(vec), "'as' needs a type of the same size");
    return sycl::bit_cast<Vector>(*this);
  }

  template <class Pointer> void load(size_t offset, Pointer from) {
    for (size_t i = 0; i < N; ++i)
      (*this)[i] = from[offset * N + i];
  }
  template <class Pointer> void store(size_t offset, Pointer to) const {
    for (size_t i = 0; i < N; ++i)
      to[offset * N + i] = (*this)[i];
  }
};
template <class T, class... Rest,
          detail::when<detail::alike<T, Rest...> && !detail::is_vector<T>> = 0>
vec(T, Rest...) -> vec<T, sizeof...(Rest) + 1>;

template <class T, size_t N> class marray : public detail::lanes<marray<T, N>, T, N, N> {
  using lanes = detail::lanes<marray, T, N, N>;

public:
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using const_iterator = const T *;

  constexpr marray() : lanes() {}
  explicit constexpr marray(const T &value) : lanes() { this->fill(value); }
  template <class... Parts, detail::when_parts<T, N, Parts...> = 0>
  constexpr marray(const Parts &...parts) : lanes() {
    this->join(parts...);
  }
  constexpr marray &operator=(const T &value) { return *this = marray(value); }
  constexpr operator std::conditional_t<N == 1, T, detail::no_conversion>() const {
    return (*this)[0];
  }

  constexpr T *begin() { return &(*this)[0]; }
  constexpr T *end() { return begin() + N; }
  constexpr const T *begin() const { return &(*this)[0]; }
  constexpr const T *end() const { return begin() + N; }
};
template <class T, class... Rest,
          detail::when<detail::alike<T, Rest...> && !detail::is_vector<T>> = 0>
marray(T, Rest...) -> marray<T, sizeof...(Rest) + 1>;

#define SYCL2PTX_WIDTHS(TEMPLATE, NAME, T)                                                         \
  using NAME##2 = TEMPLATE<T, 2>;                                                                  \
  using NAME##3 = TEMPLATE<T, 3>;                                                                  \
  using NAME##4 = TEMPLATE<T, 4>;                                                                  \
  using NAME##8 = TEMPLATE<T, 8>;                                                                  \
  using NAME##16 = TEMPLATE<T, 16>;
#define SYCL2PTX_ALIASES(NAME, T)                                                                  \
  SYCL2PTX_WIDTHS(vec, NAME, T)                                                                    \
  SYCL2PTX_WIDTHS(marray, m##NAME, T) SYCL2PTX_WIDTHS(vec, cl_##NAME, T) using cl_##NAME = T;      \
  namespace opencl {                                                                               \
  using cl_##NAME = T;                                                                             \
  }
SYCL2PTX_ALIASES(char, schar)
SYCL2PTX_ALIASES(uchar, uchar)
SYCL2PTX_ALIASES(short, short)
SYCL2PTX_ALIASES(ushort, ushort)
SYCL2PTX_ALIASES(int, int)
SYCL2PTX_ALIASES(uint, uint)
SYCL2PTX_ALIASES(long, long)
SYCL2PTX_ALIASES(ulong, ulong)
SYCL2PTX_ALIASES(half, half)
SYCL2PTX_ALIASES(float, float)
SYCL2PTX_ALIASES(double, double)
SYCL2PTX_WIDTHS(vec, schar, schar)
SYCL2PTX_WIDTHS(vec, longlong, longlong)
SYCL2PTX_WIDTHS(vec, ulonglong, ulonglong)
SYCL2PTX_WIDTHS(marray, mbool, bool)
#undef SYCL2PTX_ALIASES
#undef SYCL2PTX_WIDTHS

namespace opencl {
using cl_bool = bool;
}

} // namespace sycl
