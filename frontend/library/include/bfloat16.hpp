namespace sycl::ext::oneapi {

// The upper half of a float. Arithmetic is done in float and rounded to nearest, ties to even.
class bfloat16 {
  unsigned short bits;

  static constexpr unsigned short rounded(float x) {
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

#define BINARY(RESULT, OP) \
  template <class L, class R> requires (are_operands<L, R>) \
  friend constexpr RESULT operator OP(const L& a, const R& b) { return float(a) OP float(b); }
#define ARITHMETIC(OP) BINARY(bfloat16, OP) \
  constexpr bfloat16& operator OP##=(float x) { return *this = *this OP bfloat16(x); }
  ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/)
  BINARY(bool, ==) BINARY(bool, !=) BINARY(bool, <) BINARY(bool, >)
  BINARY(bool, <=) BINARY(bool, >=)

  constexpr bfloat16 operator-() const { return -float(*this); }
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
#define FUNCTION(NAME, PARAMETERS, SCALARS, ELEMENTS) \
  template <class T> requires (__of_bfloat16<T>) auto NAME PARAMETERS { \
    if constexpr (!__is_vector<T>) return bfloat16(sycl::NAME SCALARS); \
    else { \
      typename T::__vector result; \
      for (int i = 0; i < T::__count; ++i) result[i] = experimental::NAME ELEMENTS; \
      return result; \
    } \
  }
#define UNARY(NAME) FUNCTION(NAME, (T x), (float(x)), (x[i]))
UNARY(fabs) UNARY(ceil) UNARY(floor) UNARY(rint) UNARY(trunc) UNARY(sqrt) UNARY(rsqrt)
UNARY(sin) UNARY(cos) UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(log) UNARY(log2) UNARY(log10)
FUNCTION(fmin, (T x, T y), (float(x), float(y)), (x[i], y[i]))
FUNCTION(fmax, (T x, T y), (float(x), float(y)), (x[i], y[i]))
FUNCTION(fma, (T x, T y, T z), (float(x), float(y), float(z)), (x[i], y[i], z[i]))

template <class T> requires (__of_bfloat16<T>) auto isnan(T x) { return x != x; }

}

}
