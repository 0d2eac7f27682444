// `half`: IEEE 754's 16-bit floating type, in software. It computes in `float` and rounds.
#pragma once

#include "kinds.hpp"

#include <functional>
#include <istream>
#include <limits>

namespace sycl {

namespace detail {

// `value / 2^shift`, to nearest with ties to even.
constexpr std::uint32_t shift_rounding(std::uint32_t value, unsigned shift) {
  return (value + (1u << (shift - 1)) - 1 + (value >> shift & 1)) >> shift;
}

// A `half`, or a class that stands for one, such as an `atomic_ref`.
template <class T>
inline constexpr bool is_half =
    std::is_class_v<T> && !is_vector<T> && std::is_convertible_v<T, half>;
// Beside a `half` these become a `half`. A `float` or a `double` is left to the built-in operator.
template <class T>
inline constexpr bool joins_half =
    is_half<T> || std::is_integral_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, int>);
template <class... T> using when_half = when<(is_half<T> || ...) && (joins_half<T> && ...)>;

} // namespace detail

class half {
  std::uint16_t bits;

  static constexpr std::uint32_t exponent_gap = (127 - 15) << 23; // between the two biases

  static constexpr std::uint32_t narrowed(std::uint32_t size) {
    unsigned exponent = size >> 23;
    if (size > 0x7f800000) // NaN
      return 0x7e00 | (size >> 13 & 0x3ff);
    if (exponent >= 127 + 16)
      return 0x7c00;
    if (exponent >= 127 - 14) // a carry may run on into the exponent, up to infinity
      return detail::shift_rounding(size - exponent_gap, 13);
    if (exponent >= 127 - 25)
      return detail::shift_rounding((size & 0x7fffff) | 0x800000, 126 - exponent);
    return 0;
  }

public:
  half() = default;
  constexpr half(float x) noexcept
      : bits(std::uint16_t((sycl::bit_cast<std::uint32_t>(x) >> 16 & 0x8000) |
                           narrowed(sycl::bit_cast<std::uint32_t>(x) & 0x7fffffff))) {}

  constexpr operator float() const noexcept {
    std::uint32_t size = bits & 0x7fffu, sign = std::uint32_t(bits & 0x8000) << 16;
    if (size < 0x400)
      return float(size) * (sign ? -0x1p-24f : 0x1p-24f);
    return sycl::bit_cast<float>(sign | ((size << 13) + (size >= 0x7c00 ? 2 : 1) * exponent_gap));
  }

#define SYCL2PTX_ARITHMETIC(OP)                                                                    \
  template <class L, class R, detail::when_half<L, R> = 0>                                         \
  friend constexpr half operator OP(L a, R b) {                                                    \
    return float(half(a)) OP float(half(b));                                                       \
  }                                                                                                \
  constexpr half &operator OP## = (half b) { return *this = float(*this) OP float(b); }
  SYCL2PTX_ARITHMETIC(+)
  SYCL2PTX_ARITHMETIC(-)
  SYCL2PTX_ARITHMETIC(*)
  SYCL2PTX_ARITHMETIC(/)
#undef SYCL2PTX_ARITHMETIC

  constexpr half operator-() const { return -float(*this); }
  constexpr half &operator++() { return *this += 1.0f; }
  constexpr half &operator--() { return *this -= 1.0f; }
  constexpr half operator++(int) {
    half old = *this;
    ++*this;
    return old;
  }
  constexpr half operator--(int) {
    half old = *this;
    --*this;
    return old;
  }

  friend std::istream &operator>>(std::istream &in, half &x) {
    float wide = 0;
    in >> wide;
    x = wide;
    return in;
  }
};

} // namespace sycl

template <> struct std::hash<sycl::half> : std::hash<float> {};

// What is not named here is as for `float`.
template <> struct std::numeric_limits<sycl::half> : std::numeric_limits<float> {
  static constexpr int digits = 11, digits10 = 3, max_digits10 = 5;
  static constexpr int min_exponent = -13, min_exponent10 = -4;
  static constexpr int max_exponent = 16, max_exponent10 = 4;

  static constexpr sycl::half min() noexcept { return 0x1p-14f; }
  static constexpr sycl::half max() noexcept { return 65504.0f; }
  static constexpr sycl::half lowest() noexcept { return -65504.0f; }
  static constexpr sycl::half epsilon() noexcept { return 0x1p-10f; }
  static constexpr sycl::half round_error() noexcept { return 0.5f; }
  static constexpr sycl::half denorm_min() noexcept { return 0x1p-24f; }
  static constexpr sycl::half infinity() noexcept { return __builtin_inff(); }
  static constexpr sycl::half quiet_NaN() noexcept { return __builtin_nanf(""); }
  static constexpr sycl::half signaling_NaN() noexcept {
    return sycl::bit_cast<sycl::half>(std::uint16_t(0x7d00));
  }
};
