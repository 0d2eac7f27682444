// The geometric functions. Each takes floating scalars, or a `vec` or `marray` of them.
#pragma once

#include "table.hpp"

namespace sycl {

namespace detail {

template <class V> using when_point = when<is_floating<element_of<V>>>;

// The point like a `V`, scalar or vector, whose coordinate `i` is `coordinate(i)`.
template <class V, class Function> auto generate_point(const Function &coordinate) {
  if constexpr (is_vector<V>)
    return generate<vector_of<V>>(coordinate);
  else
    return V(coordinate(0));
}

// In a type where no square overflows or vanishes.
template <class V> long double wide_length(const V &p) {
  long double squares = 0;
  for (int i = 0; i < width<V>; ++i)
    squares += lane<V, long double>(p, i) * lane<V, long double>(p, i);
  return std::sqrt(squares);
}

} // namespace detail

template <class V, class W, detail::when<detail::is_floating<V> || detail::is_vector<V>> = 0>
auto dot(const V &a, const W &b) {
  if constexpr (detail::is_vector<V>) {
    static_assert(detail::width<V> == detail::width<W>, "'dot' needs two vectors of one size");
    auto sum = a[0] * b[0];
    for (int i = 1; i < detail::width<V>; ++i)
      sum += a[i] * b[i];
    return sum;
  } else {
    return a * b;
  }
}

template <class V, class W> detail::vector_of<V> cross(const V &a, const W &b) {
  static_assert(detail::width<V> == 3 || detail::width<V> == 4,
                "'cross' needs three or four elements");
  detail::vector_of<V> result{};
  for (int i = 0; i < 3; ++i)
    result[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
  return result;
}

template <class V, detail::when_point<V> = 0> detail::element_of<V> length(const V &p) {
  return detail::nearest_floating<detail::element_of<V>>(detail::wide_length(p));
}
template <class V, class W, detail::when_point<V> = 0> auto distance(const V &a, const W &b) {
  return sycl::length(a - b);
}

template <class V, detail::when_point<V> = 0> auto normalize(const V &p) {
  using T = detail::element_of<V>;
  long double size = detail::wide_length(p);
  // Beside infinite elements, the finite ones count for nothing.
  auto direction = detail::generate_point<V>([&](int i) {
    T x = detail::lane<V>(p, i);
    return std::isinf(size) ? sycl::copysign(T(sycl::isinf(x)), x) : x;
  });
  size = size == 0 ? 1 : detail::wide_length(direction);
  return detail::generate_point<V>([&](int i) {
    return detail::nearest_floating<T>(detail::lane<V, long double>(direction, i) / size);
  });
}

template <class V, detail::when_point<V> = 0> float fast_length(const V &p) {
  return float(sycl::length(p));
}
template <class V, class W, detail::when_point<V> = 0> float fast_distance(const V &a, const W &b) {
  return float(sycl::distance(a, b));
}
template <class V, detail::when_point<V> = 0> auto fast_normalize(const V &p) {
  return sycl::normalize(p);
}

} // namespace sycl
