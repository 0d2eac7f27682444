namespace std {

// The textbook formulas: infinite and NaN parts get no special care.
template <class T> class complex {
  T re, im;

public:
  using value_type = T;
  using __is_complex = complex;

  constexpr complex(T real_part = T(), T imaginary_part = T())
      : re(real_part), im(imaginary_part) {}
  template <class U>
  constexpr complex(const complex<U>& other) : re(other.real()), im(other.imag()) {}

  constexpr T real() const { return re; }
  constexpr T imag() const { return im; }
  constexpr void real(T value) { re = value; }
  constexpr void imag(T value) { im = value; }

  friend constexpr complex operator+(const complex& a) { return a; }
  friend constexpr complex operator-(const complex& a) { return complex(-a.re, -a.im); }
  friend constexpr complex operator+(const complex& a, const complex& b) {
    return complex(a.re + b.re, a.im + b.im);
  }
  friend constexpr complex operator-(const complex& a, const complex& b) {
    return complex(a.re - b.re, a.im - b.im);
  }
  friend constexpr complex operator*(const complex& a, const complex& b) {
    return complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
  }
  friend constexpr complex operator*(const complex& a, T b) { return complex(a.re * b, a.im * b); }
  friend constexpr complex operator*(T a, const complex& b) { return b * a; }
  friend constexpr complex operator/(const complex& a, T b) { return complex(a.re / b, a.im / b); }
  // Scaled by the divisor's larger part, whose square could overflow.
  friend complex operator/(const complex& a, const complex& b) {
    T scale = sycl::fmax(sycl::fabs(b.re), sycl::fabs(b.im));
    complex unit = b / scale;
    return a / scale * complex(unit.re, -unit.im) / (unit.re * unit.re + unit.im * unit.im);
  }
  friend constexpr bool operator==(const complex& a, const complex& b) {
    return a.re == b.re && a.im == b.im;
  }
  friend constexpr bool operator!=(const complex& a, const complex& b) { return !(a == b); }

#define COMPOUND(OP) \
  template <class U> constexpr complex& operator OP##=(const U& operand) { \
    return *this = *this OP operand; \
  }
  COMPOUND(+) COMPOUND(-) COMPOUND(*) COMPOUND(/)

  // What <cmath>'s names do for a complex argument.
  T __abs() const { return sycl::hypot(re, im); }
  complex __exp() const { return std::polar(sycl::exp(re), im); }
  complex __log() const { return complex(sycl::log(__abs()), std::arg(*this)); }
  complex __log10() const { return __log() * T(0.43429448190325183); }
  complex __sin() const {
    return complex(sycl::sin(re) * sycl::cosh(im), sycl::cos(re) * sycl::sinh(im));
  }
  complex __cos() const {
    return complex(sycl::cos(re) * sycl::cosh(im), -sycl::sin(re) * sycl::sinh(im));
  }
  complex __sinh() const {
    return complex(sycl::sinh(re) * sycl::cos(im), sycl::cosh(re) * sycl::sin(im));
  }
  complex __cosh() const {
    return complex(sycl::cosh(re) * sycl::cos(im), sycl::sinh(re) * sycl::sin(im));
  }
  complex __sqrt() const {
    T larger = sycl::sqrt(__abs() / 2 + sycl::fabs(re) / 2);
    if (larger == 0) return complex(0, im);
    if (re >= 0) return complex(larger, im / (2 * larger));
    return complex(sycl::fabs(im) / (2 * larger), sycl::copysign(larger, im));
  }
  template <class U> complex __pow(const U& exponent) const {
    if (*this == complex()) return complex(complex(exponent) == complex() ? 1 : 0);
    return (__log() * complex(exponent)).__exp();
  }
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

}
