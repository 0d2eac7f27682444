// `bfloat16`: the upper half of a `float`. It computes in `float` and rounds.
#pragma once

#include "half.hpp"
#include "math.hpp"

namespace sycl::ext::oneapi {

class bfloat16 {
  std::uint16_t bits;

  template <class T>
  static constexpr bool is_operand =
      std::is_convertible_v<T, float> &&
      (!std::is_class_v<T> || std::is_same_v<T, half> || std::is_same_v<T, bfloat16>);
  template <class L, class R>
  using when_operands =
      sycl::detail::when<(sycl::detail::is_bfloat16<L> || sycl::detail::is_bfloat16<R>) &&
                         is_operand<L> && is_operand<R>>;

public:
  bfloat16() = default;
  constexpr bfloat16(float x) noexcept
      : bits(std::uint16_t(__builtin_isnan(x) ? 0x7fc0
                                              : sycl::detail::shift_rounding(
                                                    sycl::bit_cast<std::uint32_t>(x), 16))) {}
  template <class T, sycl::detail::when<std::is_same_v<T, half>> = 0>
  constexpr bfloat16(T x) noexcept : bfloat16(float(x)) {}
  constexpr operator float() const noexcept {
    return sycl::bit_cast<float>(std::uint32_t(bits) << 16);
  }

#define SYCL2PTX_BINARY(RESULT, OP)                                                                \
  template <class L, class R, when_operands<L, R> = 0>                                             \
  friend constexpr RESULT operator OP(L a, R b) {                                                  \
    return float(a) OP float(b);                                                                   \
  }
#define SYCL2PTX_ARITHMETIC(OP)                                                                    \
  SYCL2PTX_BINARY(bfloat16, OP)                                                                    \
  constexpr bfloat16 &operator OP## = (float x) {                                                  \
    return *this = float(*this) OP float(bfloat16(x));                                             \
  }
  SYCL2PTX_ARITHMETIC(+)
  SYCL2PTX_ARITHMETIC(-)
  SYCL2PTX_ARITHMETIC(*)
  SYCL2PTX_ARITHMETIC(/)
  SYCL2PTX_BINARY(bool, ==)
  SYCL2PTX_BINARY(bool, !=)
  SYCL2PTX_BINARY(bool, <)
  SYCL2PTX_BINARY(bool, >)
  SYCL2PTX_BINARY(bool, <=)
  SYCL2PTX_BINARY(bool, >=)
#undef SYCL2PTX_ARITHMETIC
#undef SYCL2PTX_BINARY

  constexpr bfloat16 operator-() const { return -float(*this); }
  constexpr bfloat16 &operator++() { return *this += 1; }
  constexpr bfloat16 &operator--() { return *this -= 1; }
  constexpr bfloat16 operator++(int) {
    bfloat16 old = *this;
    ++*this;
    return old;
  }
  constexpr bfloat16 operator--(int) {
    bfloat16 old = *this;
    --*this;
    return old;
  }

  friend std::istream &operator>>(std::istream &in, bfloat16 &x) {
    float wide = 0;
    in >> wide;
    x = wide;
    return in;
  }
};

namespace experimental {

using oneapi::bfloat16;

// Of a `bfloat16`, or of each element of a `vec` or an `marray` of them. SYCL's own functions take
// one as a `float`.
#define SYCL2PTX_FUNCTION(NAME)                                                                    \
  template <class T, class... Rest,                                                                \
            sycl::detail::when<sycl::detail::is_bfloat16<sycl::detail::element_of<T>> &&           \
                               sycl::detail::alike<T, Rest...>> = 0>                               \
  auto NAME(const T &x, const Rest &...rest) {                                                     \
    if constexpr (sycl::detail::is_vector<T>)                                                      \
      return sycl::NAME(x, rest...);                                                               \
    else                                                                                           \
      return bfloat16(sycl::NAME(x, rest...));                                                     \
  }
SYCL2PTX_FUNCTION(ceil)
SYCL2PTX_FUNCTION(cos)
SYCL2PTX_FUNCTION(exp)
SYCL2PTX_FUNCTION(exp10)
SYCL2PTX_FUNCTION(exp2)
SYCL2PTX_FUNCTION(fabs)
SYCL2PTX_FUNCTION(floor)
SYCL2PTX_FUNCTION(fmax)
SYCL2PTX_FUNCTION(fmin)
SYCL2PTX_FUNCTION(log)
SYCL2PTX_FUNCTION(log10)
SYCL2PTX_FUNCTION(log2)
SYCL2PTX_FUNCTION(rint)
SYCL2PTX_FUNCTION(rsqrt)
SYCL2PTX_FUNCTION(sin)
SYCL2PTX_FUNCTION(sqrt)
SYCL2PTX_FUNCTION(trunc)
#undef SYCL2PTX_FUNCTION

// It rounds once: where the nearest `float` is a tie, the rest of the exact result decides.
template <class T, sycl::detail::when<sycl::detail::is_bfloat16<sycl::detail::element_of<T>>> = 0>
auto fma(const T &x, const T &y, const T &z) {
  if constexpr (sycl::detail::is_vector<T>) {
    auto result = sycl::fma(x, y, z);
    for (std::size_t i = 0; i < result.size(); ++i)
      result[i] = experimental::fma<bfloat16>(x[i], y[i], z[i]);
    return result;
  } else {
    const float nearest = std::fma(float(x), float(y), float(z));
    const double rest = double(float(x)) * float(y) - nearest + float(z);
    auto bits = sycl::bit_cast<std::uint32_t>(nearest);
    if ((bits & 0xffff) == 0x8000 && rest != 0)
      bits += (rest > 0) == (nearest > 0) ? 1 : -1;
    return bfloat16(sycl::bit_cast<float>(bits));
  }
}

template <class T, sycl::detail::when<sycl::detail::is_bfloat16<sycl::detail::element_of<T>>> = 0>
auto isnan(const T &x) {
  return sycl::isnan(x);
}

} // namespace experimental

} // namespace sycl::ext::oneapi

template <> struct std::hash<sycl::ext::oneapi::bfloat16> : std::hash<float> {};

// What is not named here is as for `float`.
template <> struct std::numeric_limits<sycl::ext::oneapi::bfloat16> : std::numeric_limits<float> {
  using T = sycl::ext::oneapi::bfloat16;
  static constexpr int digits = 8, digits10 = 2, max_digits10 = 4;

  static constexpr T min() noexcept { return 0x1p-126f; }
  static constexpr T max() noexcept { return 0x1.fep127f; }
  static constexpr T lowest() noexcept { return -0x1.fep127f; }
  static constexpr T epsilon() noexcept { return 0x1p-7f; }
  static constexpr T round_error() noexcept { return 0.5f; }
  static constexpr T denorm_min() noexcept { return 0x1p-133f; }
  static constexpr T infinity() noexcept { return __builtin_inff(); }
  static constexpr T quiet_NaN() noexcept { return __builtin_nanf(""); }
  static constexpr T signaling_NaN() noexcept { return sycl::bit_cast<T>(std::uint16_t(0x7fa0)); }
};
