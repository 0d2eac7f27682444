// The relational and integer functions whose types follow no common pattern.
#pragma once

#include "../vec.hpp"

namespace sycl {

namespace detail {

template <class V> using when_integral = when<std::is_integral_v<element_of<V>>>;

// A `bool` is set where it is true, and another integer where its top bit is.
template <class T> bool is_set(T element) {
  if constexpr (std::is_same_v<T, bool>)
    return element;
  else
    return signed_of<sizeof(T)>(element) < 0;
}

template <class V> auto count_reaches(const V &mask, int needed) {
  for (int i = 0; i < width<V>; ++i)
    needed -= is_set(lane<V>(mask, i));
  if constexpr (is_vector<V>)
    return std::conditional_t<vector_traits<V>::true_value == 1, bool, int>(needed <= 0);
  else
    return needed <= 0;
}

} // namespace detail

template <class V, detail::when_integral<V> = 0> auto any(const V &mask) {
  return detail::count_reaches(mask, 1);
}
template <class V, detail::when_integral<V> = 0> auto all(const V &mask) {
  return detail::count_reaches(mask, detail::width<V>);
}

template <class A, class B, class Mask> auto select(const A &a, const B &b, const Mask &mask) {
  if constexpr (detail::is_vector<A>)
    return detail::generate<detail::vector_of<A>>(
        [&](int i) { return detail::is_set(mask[i]) ? b[i] : a[i]; });
  else
    return mask ? b : a;
}

template <class High, class Low> auto upsample(const High &high, const Low &low) {
  using T = detail::element_of<High>;
  using Bits = detail::unsigned_of<2 * sizeof(T)>;
  using Result = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<Bits>, Bits>;
  auto joined = [&](int i) {
    return Result(Bits(detail::lane<High>(high, i)) << 8 * sizeof(T) |
                  detail::lane<High, detail::unsigned_of<sizeof(T)>>(low, i));
  };
  if constexpr (detail::is_vector<High>)
    return detail::generate<detail::with_elements<High, Result>>(joined);
  else
    return joined(0);
}

template <class Code, detail::when_integral<Code> = 0> auto nan(const Code &) {
  constexpr size_t bytes = sizeof(detail::element_of<Code>);
  using T = std::conditional_t<bytes == 2, half, std::conditional_t<bytes == 4, float, double>>;
  if constexpr (detail::is_vector<Code>)
    return detail::with_elements<Code, T>(std::numeric_limits<T>::quiet_NaN());
  else
    return std::numeric_limits<T>::quiet_NaN();
}
// For a class that converts to one of these.
inline half nan(std::uint16_t code) { return nan<std::uint16_t>(code); }
inline float nan(std::uint32_t code) { return nan<std::uint32_t>(code); }
inline double nan(std::uint64_t code) { return nan<std::uint64_t>(code); }

namespace ext::oneapi {

// The dot product of four bytes by four, added to `sum`. They are a `vec`, or packed in an integer.
template <class A, class B> int dot_acc(A a, B b, int sum) {
  auto byte_of = [](auto packed, int i) -> int {
    using T = decltype(packed);
    if constexpr (std::is_class_v<T>)
      return packed[i];
    else
      return std::conditional_t<std::is_signed_v<T>, schar, uchar>(packed >> 8 * i);
  };
  unsigned total = unsigned(sum);
  for (int i = 0; i < 4; ++i)
    total += unsigned(byte_of(a, i) * byte_of(b, i));
  return int(total);
}

} // namespace ext::oneapi

} // namespace sycl
