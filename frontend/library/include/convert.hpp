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

template <class To, rounding_mode Mode, class From> To __convert(From x) {
  if constexpr (__integer<To> && __floating<From>) {
    if constexpr (Mode == rounding_mode::rte) return To(sycl::rint(x));
    else if constexpr (Mode == rounding_mode::rtp) return To(sycl::ceil(x));
    else if constexpr (Mode == rounding_mode::rtn) return To(sycl::floor(x));
    else return To(x);
  } else if constexpr (__floating<To> && Mode != rounding_mode::automatic &&
      Mode != rounding_mode::rte) {
    To nearest = To(x);
    bool up = Mode == rounding_mode::rtp || (Mode == rounding_mode::rtz && x < 0);
    if (__rounding_direction(nearest, x) != (up ? -1 : 1)) return nearest;
    return sycl::nextafter(nearest, To(up ? __builtin_inff() : -__builtin_inff()));
  } else {
    return To(x);
  }
}

}
