namespace std {

template <class T> struct __integer_limits {
  static constexpr bool is_specialized = true, is_integer = true, is_exact = true;
  static constexpr bool is_bounded = true;
  static constexpr bool has_infinity = false, has_quiet_NaN = false, is_iec559 = false;
  static constexpr bool is_signed = T(-1) < T(0);
  static constexpr bool has_signaling_NaN = false, is_modulo = !is_signed && !__is_same(T, bool);
  static constexpr int radix = 2, max_digits10 = 0;
  static constexpr int min_exponent = 0, max_exponent = 0, min_exponent10 = 0, max_exponent10 = 0;
  static constexpr int digits = __is_same(T, bool) ? 1 : int(sizeof(T)) * 8 - is_signed;
  static constexpr int digits10 = digits * 301 / 1000;
  static constexpr T max() noexcept {
    return T((T(1) << (digits - 1)) - 1 + (T(1) << (digits - 1)));
  }
  static constexpr T min() noexcept { return is_signed ? T(-max() - 1) : T(0); }
  static constexpr T lowest() noexcept { return min(); }
  static constexpr T epsilon() noexcept { return 0; }
  static constexpr T infinity() noexcept { return 0; }
  static constexpr T quiet_NaN() noexcept { return 0; }
  static constexpr T denorm_min() noexcept { return 0; }
};

struct __no_limits {
  static constexpr bool is_specialized = false, is_integer = false, is_signed = false;
  static constexpr bool has_infinity = false, has_quiet_NaN = false;
};

template <class T, class = void>
struct __limits : __either<__integer<T>, __integer_limits<T>, __no_limits> {};
template <> struct __limits<__int128> : __integer_limits<__int128> {};
template <> struct __limits<unsigned __int128> : __integer_limits<unsigned __int128> {};
template <class T> struct numeric_limits : __limits<T> {};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <class T> struct numeric_limits<volatile T> : numeric_limits<T> {};
template <class T> struct numeric_limits<const volatile T> : numeric_limits<T> {};

#define FLOATING(T, DIGITS, MAX_EXPONENT, MAX, MIN, EPSILON, DENORM_MIN) { \
    static constexpr bool is_specialized = true, is_signed = true, is_bounded = true; \
    static constexpr bool is_integer = false, is_exact = false; \
    static constexpr bool has_infinity = true, has_quiet_NaN = true, is_iec559 = true; \
    static constexpr int radix = 2, digits = DIGITS; \
    static constexpr int digits10 = (DIGITS - 1) * 301 / 1000; \
    static constexpr int max_digits10 = 2 + DIGITS * 301 / 1000; \
    static constexpr int max_exponent = MAX_EXPONENT, min_exponent = 3 - MAX_EXPONENT; \
    static constexpr int max_exponent10 = max_exponent * 301 / 1000; \
    static constexpr int min_exponent10 = (min_exponent - 1) * 301 / 1000; \
    static constexpr bool has_signaling_NaN = true, is_modulo = false; \
    static constexpr T max() noexcept { return T(MAX); } \
    static constexpr T min() noexcept { return T(MIN); } \
    static constexpr T lowest() noexcept { return T(-MAX); } \
    static constexpr T epsilon() noexcept { return T(EPSILON); } \
    static constexpr T denorm_min() noexcept { return T(DENORM_MIN); } \
    static constexpr T round_error() noexcept { return T(0.5f); } \
    static constexpr T infinity() noexcept { return T(__builtin_inff()); } \
    static constexpr T quiet_NaN() noexcept { return T(__builtin_nanf("")); } \
    static T signaling_NaN() { \
      using Bits = __unsigned_of<sizeof(T)>; \
      Bits payload = Bits(1) << (DIGITS - 3); \
      return __builtin_bit_cast(T, Bits(__builtin_bit_cast(Bits, infinity()) | payload)); \
    } \
  };
template <> struct __limits<_Float16>
    FLOATING(_Float16, 11, 16, 0x1.ffcp15f, 0x1p-14f, 0x1p-10f, 0x1p-24f)
template <> struct __limits<float>
    FLOATING(float, 24, 128, 0x1.fffffep127f, 0x1p-126f, 0x1p-23f, 0x1p-149f)
template <> struct __limits<double>
    FLOATING(double, 53, 1024, 0x1.fffffffffffffp1023, 0x1p-1022, 0x1p-52, 0x1p-1074)
// A kernel cannot compute with it, so only what a template may ask about it is here.
template <> struct __limits<long double> {
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false;
  static constexpr int digits = 64;
};
template <class T> struct __limits<T, typename T::__is_bfloat16>
    FLOATING(T, 8, 128, 0x1.fep127f, 0x1p-126f, 0x1p-7f, 0x1p-133f)

}
