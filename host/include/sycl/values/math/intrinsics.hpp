// What the rows of the math table stand on: the host's versions of the device's intrinsics.
#pragma once

#include "../vec.hpp"

#include <cmath>

namespace sycl::detail {

// The scalar functions, which table.hpp defines after the overloads that call them.
template <class T> struct math;
template <class T> struct native_math;
template <class T> struct half_precision_math;

// Operands of one type keep it; mixed ones meet in the type of their sum.
template <class T, class... Rest> auto common_value(const T &first, const Rest &...rest) {
  if constexpr (alike<T, Rest...>)
    return first;
  else
    return (+first + ... + +rest);
}
template <class... T> using common = decltype(common_value(std::declval<T>()...));
template <class T, class... Rest>
using when_numbers = when<!is_vector<T> && std::is_convertible_v<T, double> &&
                          (std::is_convertible_v<Rest, double> && ...)>;
// C++ would not convert a class to `half` and then again to `float`.
template <class T>
inline constexpr bool acts_as_half =
    is_half<T> ||
    std::conjunction_v<std::is_class<T>, std::bool_constant<!is_vector<T>>,
                       std::negation<std::is_convertible<T, float>>, std::is_convertible<T, half>>;
template <class... T>
using when_halves = when<(acts_as_half<T> || ...) && ((acts_as_half<T> || joins_half<T>) && ...)>;
template <class T> using when_floating = when<is_floating<T>>;
// g++ 12 cannot expand a pack inside the alias if only some of its elements are given.
template <class... T> inline constexpr bool are_integers = (std::is_integral_v<T> && ...);
template <class... T> using when_integers = when<are_integers<T...>>;

// Holds the product of two `T`s.
__extension__ template <class T>
using wide = std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;

namespace intrinsic {

// A name that is not declared below is the standard library's.
using namespace std;

inline constexpr long double pi = 3.14159265358979323846264338327950288L;

// Folds `x` onto [0, 1/2] first, which is exact, so that the zeros fall on the integers.
template <class T> T sinpi(T x) {
  T size = std::fmod(std::fabs(x), T(2)), part = size < 1 ? size : size - 1;
  if (part == 0)
    return std::copysign(T(0), x);
  T value = T(std::sin(pi * std::fmin(part, 1 - part)));
  return (size > 1) == (x > 0) ? -value : value;
}
template <class T> T cospi(T x) {
  T size = std::fmod(std::fabs(x), T(2));
  return T(std::sin(pi * (0.5L - std::fmin(size, 2 - size))));
}
template <class T> void sincos(T x, T *sine, T *cosine) {
  *sine = std::sin(x);
  *cosine = std::cos(x);
}
template <class T> T exp10(T x) { return T(::exp10(x)); }
template <class T> T rsqrt(T x) { return 1 / std::sqrt(x); }
template <class T> T divide(T x, T y) { return x / y; }
template <class T> T maxnum(T x, T y) { return std::fmax(x, y); }
template <class T> T minnum(T x, T y) { return std::fmin(x, y); }
template <class T> T fma(T x, T y, T z) {
  if constexpr (std::is_same_v<T, half>)
    return nearest_floating<half>(std::fma(double(x), double(y), double(z)));
  else
    return std::fma(x, y, z);
}

template <class T> inline constexpr int bits_in = 8 * sizeof(T);
template <class T> std::uint64_t bits_of(T x) { return unsigned_of<sizeof(T)>(x); }

template <class T> T ctlz(T x, bool) {
  return T(x == 0 ? bits_in<T> : __builtin_clzll(bits_of(x)) - (64 - bits_in<T>));
}
template <class T> T cttz(T x, bool) {
  return T(x == 0 ? bits_in<T> : __builtin_ctzll(bits_of(x)));
}
template <class T> T ctpop(T x) { return T(__builtin_popcountll(bits_of(x))); }
// The upper half of `high` and `low` together, shifted to the left.
template <class T> T fshl(T high, T low, T count) {
  int shift = int(bits_of(count) % bits_in<T>);
  return shift == 0 ? high : T(bits_of(high) << shift | bits_of(low) >> (bits_in<T> - shift));
}

template <class T> T saturated(wide<int> x) {
  using limits = std::numeric_limits<T>;
  return x < limits::min() ? limits::min() : x > limits::max() ? limits::max() : T(x);
}
template <class T> T sadd_sat(T x, T y) { return saturated<T>(wide<int>(x) + y); }
template <class T> T ssub_sat(T x, T y) { return saturated<T>(wide<int>(x) - y); }
template <class T> T uadd_sat(T x, T y) { return sadd_sat(x, y); }
template <class T> T usub_sat(T x, T y) { return ssub_sat(x, y); }

} // namespace intrinsic

} // namespace sycl::detail
