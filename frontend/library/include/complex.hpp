namespace std {

// Products and quotients treat infinities as Annex G of the C standard says, and as libstdc++ does.
template <class T> class complex {
  T re, im;

  static constexpr bool is_ieee = __is_same(T, float) || __is_same(T, double);

public:
  using value_type = T;
  using __is_complex = void;

  constexpr complex(T real_part = T(), T imaginary_part = T())
      : re(real_part), im(imaginary_part) {}
  template <class U> requires (!is_ieee || sizeof(U) <= sizeof(T))
  constexpr complex(const complex<U>& other) : re(other.real()), im(other.imag()) {}
  template <class U> requires (is_ieee && sizeof(U) > sizeof(T))
  explicit constexpr complex(const complex<U>& other) : re(other.real()), im(other.imag()) {}
  template <class U> constexpr complex& operator=(const complex<U>& other) {
    return *this = complex(other);
  }

  constexpr T real() const { return re; }
  constexpr T imag() const { return im; }
  constexpr void real(T value) { re = value; }
  constexpr void imag(T value) { im = value; }

// Templates, as in libstdc++, so that an operator of the user's for the same types is preferred.
#define OPERATOR template <class = void> friend constexpr complex operator
#define Z const complex&
  OPERATOR+(Z a) { return a; }
  OPERATOR-(Z a) { return complex(-a.re, -a.im); }
  OPERATOR+(Z a, Z b) { return complex(a.re + b.re, a.im + b.im); }
  OPERATOR-(Z a, Z b) { return complex(a.re - b.re, a.im - b.im); }
  OPERATOR*(Z a, Z b) {
    complex product(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
    if constexpr (is_ieee)
      if (product.is_lost()) return __complex::infinite_product(a, b, product);
    return product;
  }
  OPERATOR/(Z a, Z b) {
    if constexpr (!is_ieee) return a * complex(b.re, -b.im) / T(b.re * b.re + b.im * b.im);
    else {
      T scale = __complex::scale_for(b), c = b.re * scale, d = b.im * scale, norm = c * c + d * d;
      complex quotient((a.re * c + a.im * d) / norm * scale, (a.im * c - a.re * d) / norm * scale);
      return quotient.is_lost() ? __complex::extreme_quotient(a, b, quotient) : quotient;
    }
  }

  // A real operand has no imaginary zero, whose sign would choose the side of a branch cut.
  OPERATOR+(Z a, T b) { return complex(a.re + b, a.im); }
  OPERATOR+(T a, Z b) { return complex(a + b.re, b.im); }
  OPERATOR-(Z a, T b) { return complex(a.re - b, a.im); }
  OPERATOR-(T a, Z b) { return complex(a - b.re, -b.im); }
  OPERATOR*(Z a, T b) { return complex(a.re * b, a.im * b); }
  OPERATOR*(T a, Z b) { return complex(a * b.re, a * b.im); }
  OPERATOR/(Z a, T b) { return complex(a.re / b, a.im / b); }

  template <class = void> friend constexpr bool operator==(Z a, Z b) {
    return a.re == b.re && a.im == b.im;
  }

#define COMPOUND(OP) \
  constexpr complex& operator OP##=(T operand) { return *this = *this OP operand; } \
  template <class U = T> constexpr complex& operator OP##=(const complex<U>& operand) { \
    using Wider = complex<__either<(is_ieee && sizeof(U) > sizeof(T)), U, T>>; \
    return *this = Wider(*this) OP Wider(operand); \
  }
  COMPOUND(+) COMPOUND(-) COMPOUND(*) COMPOUND(/)

private:
  constexpr bool is_lost() const { return re != re && im != im; }
};

template <class T> constexpr T real(const complex<T>& z) { return z.real(); }
template <class T> constexpr T imag(const complex<T>& z) { return z.imag(); }
template <class T> constexpr T norm(const complex<T>& z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T> constexpr complex<T> conj(const complex<T>& z) {
  return complex<T>(z.real(), -z.imag());
}
template <class T> T arg(const complex<T>& z) { return sycl::atan2(z.imag(), z.real()); }
template <class T> complex<T> polar(T radius, T angle = T()) {
  return complex<T>(radius * sycl::cos(angle), radius * sycl::sin(angle));
}
template <class T> complex<T> proj(const complex<T>& z) {
  if (!sycl::isinf(z.real()) && !sycl::isinf(z.imag())) return z;
  return complex<T>(__builtin_inff(), sycl::copysign(T(0), z.imag()));
}

#define OF_REAL(NAME) \
  template <class T> requires (__number<T>) constexpr auto NAME(T x) { \
    return std::NAME(complex<__promoted<T>>(x)); \
  }
OF_REAL(real) OF_REAL(imag) OF_REAL(norm) OF_REAL(conj) OF_REAL(arg) OF_REAL(proj)

namespace __complex {

// A power of two that brings the larger part near 1, so that its square stays in range.
template <class T> constexpr T scale_for(complex<T> z) {
  using Bits = __unsigned_of<sizeof(T)>;
  constexpr Bits one = __builtin_bit_cast(Bits, T(1)), step = __builtin_bit_cast(Bits, T(2)) - one;
  constexpr Bits field = 2 * one + step;
  Bits a = __builtin_bit_cast(Bits, z.real()) & field;
  Bits b = __builtin_bit_cast(Bits, z.imag()) & field;
  Bits larger = a < b ? b : a;
  return __builtin_bit_cast(T, larger < 2 * one ? 2 * one - larger : step);
}

template <class T> bool is_infinite(complex<T> z) {
  return sycl::isinf(z.real()) || sycl::isinf(z.imag());
}
template <class T> bool is_finite(complex<T> z) {
  return sycl::isfinite(z.real()) && sycl::isfinite(z.imag());
}

// Only where an infinite number points counts, and a NaN beside it is taken for zero.
template <class T> complex<T> direction(complex<T> z) {
  bool is_far = is_infinite(z);
  T x = z.real(), y = z.imag();
  return complex<T>(sycl::copysign(is_far ? T(sycl::isinf(x)) : x == x ? x : T(0), x),
                    sycl::copysign(is_far ? T(sycl::isinf(y)) : y == y ? y : T(0), y));
}
template <class T> complex<T> plain_product(complex<T> a, complex<T> b) {
  return complex<T>(a.real() * b.real() - a.imag() * b.imag(),
                    a.real() * b.imag() + a.imag() * b.real());
}

// These two are for a result that came out as `lost`, with NaN for both parts.
template <class T> complex<T> infinite_product(complex<T> a, complex<T> b, complex<T> lost) {
  bool overflows = is_infinite(a * b.real()) || is_infinite(a * b.imag());
  if (!is_infinite(a) && !is_infinite(b) && !overflows) return lost;
  return plain_product(direction(a), direction(b)) * T(__builtin_inff());
}
template <class T> complex<T> extreme_quotient(complex<T> a, complex<T> b, complex<T> lost) {
  if (b == complex<T>()) return a * sycl::copysign(T(__builtin_inff()), b.real());
  if (is_finite(b) ? !is_infinite(a) : !is_infinite(b) || !is_finite(a)) return lost;
  T size = is_finite(b) ? __builtin_inff() : 0;
  return plain_product(direction(a), std::conj(direction(b))) * size;
}

}

}
