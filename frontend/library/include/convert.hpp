// `vec::convert` for one element. Unlike a cast, it rounds to the nearest integer by default.

namespace sycl {

// Whether `rounded`, the nearest floating value, lies above (1) or below (-1) `exact`.
template <class To, class From> int __rounding_direction(To rounded, From exact) {
  if constexpr (__integer<From>) {
    using limits = std::numeric_limits<From>;
    if (double(rounded) >= 2 * double(limits::max() / 2 + 1)) return 1;
    if (double(rounded) < double(limits::min())) return -1;
  }
  return (From(rounded) > exact) - (From(rounded) < exact);
}

// The neighbour of `x` with an odd last bit, unless `x` fits. Rounding that again loses nothing.
template <class From> float __rounded_to_odd(From x) {
  float nearest = x;
  int direction = __rounding_direction(nearest, x);
  unsigned bits = __builtin_bit_cast(unsigned, nearest);
  if (direction != 0 && bits % 2 == 0) bits += (direction > 0) == (x > 0) ? -1 : 1;
  return __builtin_bit_cast(float, bits);
}

template <class T> T __next_value(T x, bool up) {
  using Bits = __unsigned_of<sizeof(T)>;
  Bits bits = __builtin_bit_cast(Bits, x);
  bool is_negative = bits >> (8 * sizeof(T) - 1);
  return __builtin_bit_cast(T, Bits(up == is_negative ? bits - 1 : bits + 1));
}

template <class To, rounding_mode Mode, class From> To __convert(From x) {
  constexpr bool to_nearest = Mode == rounding_mode::automatic || Mode == rounding_mode::rte;
  constexpr bool to_floating = __floating<To> || __brain_float<To>;
  if constexpr (__is_same(To, From)) return x;
  else if constexpr (__brain_float<From>) return __convert<To, Mode>(float(x));
  else if constexpr (__integer<To> && __floating<From>) {
    if constexpr (to_nearest) return To(sycl::rint(x));
    else if constexpr (Mode == rounding_mode::rtp) return To(sycl::ceil(x));
    else if constexpr (Mode == rounding_mode::rtn) return To(sycl::floor(x));
    else return __is_same(To, bool) ? To(sycl::trunc(x)) : To(x);
  } else if constexpr (to_floating && sizeof(To) == 2 && sizeof(From) >= 4 &&
                       !__is_same(From, float) && (__brain_float<To> || __floating<From>)) {
    return __convert<To, Mode>(__rounded_to_odd(x));
  } else if constexpr (to_floating && !to_nearest) {
    To nearest = To(x);
    bool up = Mode == rounding_mode::rtp || (Mode == rounding_mode::rtz && x < 0);
    bool is_past = __rounding_direction(+nearest, +x) == (up ? -1 : 1);
    return is_past ? __next_value(nearest, up) : nearest;
  } else {
    return To(x);
  }
}

}
