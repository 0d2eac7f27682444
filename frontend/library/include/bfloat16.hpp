namespace sycl::ext::oneapi {

// The upper half of a float. Each operation rounds to nearest, ties to even, and none is fused.
class bfloat16 {
  unsigned short bits;

  static constexpr unsigned short rounded(float x) {
    if (__has_instructions_for<bfloat16>())
      return __intrinsic<unsigned short>("packed.round.bf16", x);
    unsigned wide = __builtin_bit_cast(unsigned, x);
    return x != x ? 0x7fc0 : (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
  }

  template <class T> static constexpr bool is_scalar = !__is_class(T) && __is_convertible(T, float);
  template <class L, class R> static constexpr bool are_operands =
      (__is_same(L, bfloat16) && (__is_same(R, bfloat16) || is_scalar<R>)) ||
      (__is_same(R, bfloat16) && is_scalar<L>);

public:
  using __is_bfloat16 = void;

  bfloat16() = default;
  constexpr bfloat16(float x) : bits(rounded(x)) {}
  constexpr operator float() const { return __builtin_bit_cast(float, unsigned(bits) << 16); }

#define NATIVELY(CONDITION, CALL) \
  if constexpr (CONDITION) if (__has_instructions_for<bfloat16>()) return CALL;
#define BINARY(RESULT, OP, ...) \
  template <class L, class R> requires (are_operands<L, R>) \
  friend constexpr RESULT operator OP(const L& a, const R& b) { \
    __VA_ARGS__ return float(a) OP float(b); \
  }
#define ARITHMETIC(OP, ...) BINARY(bfloat16, OP, __VA_ARGS__) \
  constexpr bfloat16& operator OP##=(float x) { return *this = *this OP bfloat16(x); } \
  template <class T> requires (__is_same(T, bfloat16)) \
  constexpr bfloat16& operator OP##=(T x) { return *this = *this OP x; }
#define NATIVE(OP, NAME) ARITHMETIC(OP, NATIVELY(__is_same(L, R), __packed_##NAME(a, b)))
  NATIVE(+, add) NATIVE(-, subtract) NATIVE(*, multiply) ARITHMETIC(/)
  BINARY(bool, ==) BINARY(bool, !=) BINARY(bool, <) BINARY(bool, >)
  BINARY(bool, <=) BINARY(bool, >=)

  constexpr bfloat16 operator-() const {
    NATIVELY(true, __packed_negate(*this))
    return -float(*this);
  }
  constexpr bfloat16& operator++() { return *this += 1; }
  constexpr bfloat16& operator--() { return *this -= 1; }
  constexpr bfloat16 operator++(int) { bfloat16 old = *this; *this += 1; return old; }
  constexpr bfloat16 operator--(int) { bfloat16 old = *this; *this -= 1; return old; }
};

namespace experimental {

using oneapi::bfloat16;

// Of a `bfloat16`, or of each element of a `vec` or an `marray` of them.
template <class T> inline constexpr bool __of_bfloat16 = __is_same(T, bfloat16) ||
    requires { requires __is_vector<T> && __is_same(typename T::value_type, bfloat16); };
template <class T> inline constexpr bool __is_native = __is_same(T, bfloat16) ||
    requires { requires __is_same(T, typename T::__vector) && T::__in_pairs; };

// A `float` that rounds to the same `bfloat16` as the exact result does.
inline float __fma_to_round(float x, float y, float z) {
  float nearest = sycl::fma(x, y, z);
  unsigned bits = __builtin_bit_cast(unsigned, nearest);
  if ((bits & 0xffff) != 0x8000) return nearest;
  double rest = sycl::fma(double(x), double(y), -double(nearest)) + z;
  if (rest != 0) bits += (rest > 0) == (nearest > 0) ? 1 : -1;
  return __builtin_bit_cast(float, bits);
}

#define FUNCTION(NAME, PARAMETERS, SCALAR, ELEMENTS, ...) \
  template <class T> requires (__of_bfloat16<T>) auto NAME PARAMETERS { \
    __VA_ARGS__ \
    if constexpr (!__is_vector<T>) return bfloat16(SCALAR); \
    else { \
      typename T::__vector result; \
      for (int i = 0; i < T::__count; ++i) result[i] = experimental::NAME ELEMENTS; \
      return result; \
    } \
  }
#define UNARY(NAME, ...) FUNCTION(NAME, (T x), sycl::NAME(float(x)), (x[i]), __VA_ARGS__)
#define EXTREME(NAME) FUNCTION(NAME, (T x, T y), sycl::NAME(float(x), float(y)), (x[i], y[i]), \
                               NATIVELY(__is_native<T>, __packed_##NAME(x, y)))
UNARY(fabs, NATIVELY(__is_native<T>, __packed_fabs(x)))
UNARY(ceil) UNARY(floor) UNARY(rint) UNARY(trunc) UNARY(sqrt) UNARY(rsqrt)
UNARY(sin) UNARY(cos) UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(log) UNARY(log2) UNARY(log10)
EXTREME(fmin) EXTREME(fmax)
FUNCTION(fma, (T x, T y, T z), __fma_to_round(x, y, z), (x[i], y[i], z[i]),
         NATIVELY(__is_native<T>, __packed_fma(x, y, z)))

template <class T> requires (__of_bfloat16<T>) auto isnan(T x) { return x != x; }

}

}
