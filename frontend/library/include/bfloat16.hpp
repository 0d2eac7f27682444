namespace sycl::ext::oneapi {

// The upper half of a float. Arithmetic is done in float and rounded to nearest, ties to even.
class bfloat16 {
  unsigned short bits;

  static constexpr unsigned short rounded(float x) {
    unsigned wide = __builtin_bit_cast(unsigned, x);
    return x != x ? 0x7fc0 : (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
  }

  template <class L, class R> static constexpr bool are_operands =
      (__is_same(L, bfloat16) && (__is_same(R, bfloat16) || __number<R>)) ||
      (__is_same(R, bfloat16) && __number<L>);

public:
  using __is_bfloat16 = void;

  bfloat16() = default;
  constexpr bfloat16(float x) : bits(rounded(x)) {}
  constexpr operator float() const { return __builtin_bit_cast(float, unsigned(bits) << 16); }

#define BINARY(RESULT, OP) \
  template <class L, class R> requires (are_operands<L, R>) \
  friend constexpr RESULT operator OP(const L& a, const R& b) { return float(a) OP float(b); }
#define ARITHMETIC(OP) BINARY(bfloat16, OP) \
  constexpr bfloat16& operator OP##=(float x) { return *this = float(*this) OP x; }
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

#define UNARY(NAME) \
  template <class T> requires (__is_same(T, bfloat16)) T NAME(T x) { return sycl::NAME(float(x)); }
UNARY(fabs) UNARY(ceil) UNARY(floor) UNARY(rint) UNARY(trunc) UNARY(sqrt) UNARY(rsqrt)
UNARY(sin) UNARY(cos) UNARY(exp) UNARY(exp2) UNARY(exp10) UNARY(log) UNARY(log2) UNARY(log10)

#define ONLY template <class T> requires (__is_same(T, bfloat16))
ONLY T fmin(T x, T y) { return sycl::fmin(float(x), float(y)); }
ONLY T fmax(T x, T y) { return sycl::fmax(float(x), float(y)); }
ONLY T fma(T x, T y, T z) { return sycl::fma(float(x), float(y), float(z)); }
ONLY bool isnan(T x) { return x != x; }

}

}
