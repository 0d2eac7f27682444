// `vec::convert` for one element. Unlike a cast, it rounds to the nearest integer by default.
#pragma once

#include "half.hpp"

#include <cmath>

namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

// The next floating value above or below `x`.
template <class T> T next_value(T x, bool up) {
  auto bits = sycl::bit_cast<unsigned_of<sizeof(T)>>(x);
  bool is_negative = bits >> (8 * sizeof(T) - 1);
  return sycl::bit_cast<T>(up == is_negative ? --bits : ++bits);
}

// Goes to a 16-bit type by way of the `float` with an odd last bit, so as to round only once.
template <class To> To nearest_floating(long double exact) {
  if constexpr (sizeof(To) > 2) {
    return To(exact);
  } else {
    float wide = float(exact);
    if ((wide < exact || wide > exact) && sycl::bit_cast<std::uint32_t>(wide) % 2 == 0)
      wide = next_value(wide, wide < exact);
    return To(wide);
  }
}

template <class To, rounding_mode Mode, class From> To convert(From x) {
  constexpr bool to_nearest = Mode == rounding_mode::automatic || Mode == rounding_mode::rte;
  if constexpr (std::is_same_v<To, From>) {
    return x;
  } else if constexpr (is_floating<To> || is_bfloat16<To>) {
    auto exact = static_cast<long double>(x); // which holds any 64-bit integer
    To nearest = nearest_floating<To>(exact);
    auto rounded = static_cast<long double>(nearest);
    bool up = Mode == rounding_mode::rtp || (Mode == rounding_mode::rtz && exact < 0);
    bool is_past = !to_nearest && (up ? rounded < exact : rounded > exact);
    return is_past ? next_value(nearest, up) : nearest;
  } else if constexpr (is_floating<From> || is_bfloat16<From>) {
    return To(to_nearest                   ? std::rint(+x)
              : Mode == rounding_mode::rtp ? std::ceil(+x)
              : Mode == rounding_mode::rtn ? std::floor(+x)
                                           : std::trunc(+x));
  } else {
    return To(x);
  }
}

} // namespace detail

} // namespace sycl
