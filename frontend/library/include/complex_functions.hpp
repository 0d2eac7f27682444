// What <cmath>'s names do for a complex argument. Special values are those of Annex G of the C
// standard; the inverse functions follow Kahan's "Branch Cuts for Complex Elementary Functions".

#define FUNCTION(NAME) template <class T> complex<T> NAME(complex<T> z)
#define PARTS T x = z.real(), y = z.imag();
#define INFINITE T(__builtin_inff())
#define UNDEFINED T(__builtin_nanf(""))
#define LIMITS numeric_limits<T>
#define LN_2 T(0.69314718055994531)
#define HALF_PI T(1.5707963267948966)

namespace std::__complex {

template <class T> T abs(complex<T> z) { return sycl::hypot(z.real(), z.imag()); }
FUNCTION(times_i) { return {-z.imag(), z.real()}; }
FUNCTION(over_i) { return {z.imag(), -z.real()}; }

// Beyond this, `exp(x)` may overflow where its product with a sine does not.
template <class T> bool is_steep(T x) { return x > (sizeof(T) == 8 ? 700 : 80); }

// `factor * exp(x) * (cos(y), sin(y))` for such an `x`.
template <class T> complex<T> steep_exp(T x, T y, T factor) {
  T root = sycl::exp(x / 2);
  return std::polar(factor * root, y) * root;
}

FUNCTION(exp) {
  PARTS
  if (y == 0) return {sycl::exp(x), y};
  if (sycl::isinf(x) && !sycl::isfinite(y))
    return x < 0 ? complex<T>(0, sycl::copysign(T(0), y)) : complex<T>(x, UNDEFINED);
  return is_steep(x) ? steep_exp(x, y, T(1)) : std::polar(sycl::exp(x), y);
}

template <class T> T log_of_size(complex<T> z) {
  T large = sycl::fabs(z.real()), small = sycl::fabs(z.imag());
  if (large < small) std::swap(large, small);
  if (large > T(0.7) && large < T(1.4))
    return sycl::log1p(sycl::fma(small, small, (large - 1) * (large + 1))) / 2;
  int shift = large > LIMITS::max() / 2 ? -1 : large < LIMITS::min() ? 60 : 0;
  T scale = shift < 0 ? T(0.5) : shift > 0 ? T(0x1p60) : T(1);
  return sycl::log(sycl::hypot(large * scale, small * scale)) - shift * LN_2;
}
FUNCTION(log) { return {log_of_size(z), std::arg(z)}; }
FUNCTION(log10) { return __complex::log(z) / T(2.3025850929940457); }

FUNCTION(sqrt) {
  PARTS
  if (sycl::isinf(y)) return {INFINITE, y};
  T size = sycl::fmax(sycl::fabs(x), sycl::fabs(y));
  T scale = size > LIMITS::max() / 4 ? T(0.5) : size < 4 * LIMITS::min() ? T(0x1p30) : T(1);
  complex<T> scaled = z * (scale * scale);
  T large = sycl::sqrt((__complex::abs(scaled) + sycl::fabs(scaled.real())) / 2) / scale;
  if (large == 0) return {0, y};
  T small = sycl::fabs(y) / (2 * large);
  return x < 0 ? complex<T>(small, sycl::copysign(large, y))
               : complex<T>(large, sycl::copysign(small, y));
}

FUNCTION(sinh) {
  PARTS
  if (y == 0) return {sycl::sinh(x), y};
  if (!sycl::isfinite(y) && (x == 0 || sycl::isinf(x))) return {x, UNDEFINED};
  if (!is_steep(sycl::fabs(x))) return {sycl::sinh(x) * sycl::cos(y), sycl::cosh(x) * sycl::sin(y)};
  complex<T> large = steep_exp(sycl::fabs(x), y, T(0.5));
  return {x < 0 ? -large.real() : large.real(), large.imag()};
}
FUNCTION(cosh) {
  PARTS
  if (y == 0) return {sycl::cosh(x), sycl::signbit(x) ? -y : y};
  if (!sycl::isfinite(y) && x == 0) return {UNDEFINED, 0};
  if (!sycl::isfinite(y) && sycl::isinf(x)) return {INFINITE, UNDEFINED};
  if (!is_steep(sycl::fabs(x))) return {sycl::cosh(x) * sycl::cos(y), sycl::sinh(x) * sycl::sin(y)};
  complex<T> large = steep_exp(sycl::fabs(x), y, T(0.5));
  return {large.real(), x < 0 ? -large.imag() : large.imag()};
}
FUNCTION(tanh) {
  PARTS
  if (y == 0) return {sycl::tanh(x), y};
  if (!sycl::isfinite(y) && x == 0) return {x, UNDEFINED};
  if (!sycl::isfinite(y) && sycl::isinf(x)) return {sycl::tanh(x), sycl::copysign(T(0), y)};
  T sine = sycl::sin(y), cosine = sycl::cos(y);
  if (sycl::fabs(x) > 22 && sycl::isfinite(y))
    return {sycl::copysign(T(1), x), 4 * sine * cosine * sycl::exp(-2 * sycl::fabs(x))};
  T rise = sycl::sinh(x);
  return complex<T>(rise * sycl::cosh(x), sine * cosine) / (rise * rise + cosine * cosine);
}
FUNCTION(sin) { return over_i(__complex::sinh(times_i(z))); }
FUNCTION(cos) { return __complex::cosh(times_i(z)); }
FUNCTION(tan) { return over_i(__complex::tanh(times_i(z))); }

// So far from zero, `z * z + 1` is `z * z`.
template <class T> bool is_far(complex<T> z) {
  return sycl::fmax(sycl::fabs(z.real()), sycl::fabs(z.imag())) > 1 / LIMITS::epsilon();
}

FUNCTION(asin) {
  PARTS
  if (is_far(z)) return {sycl::atan2(x, sycl::fabs(y)), sycl::copysign(log_of_size(z) + LN_2, y)};
  if (x == 0) return {x, sycl::asinh(y)};
  complex<T> a = __complex::sqrt(T(1) - z), b = __complex::sqrt(T(1) + z);
  return {sycl::atan2(x, a.real() * b.real() - a.imag() * b.imag()),
          sycl::asinh(a.real() * b.imag() - a.imag() * b.real())};
}
FUNCTION(acos) {
  PARTS
  if (is_far(z)) return {sycl::atan2(sycl::fabs(y), x), -sycl::copysign(log_of_size(z) + LN_2, y)};
  if (x == 0) return {HALF_PI, -sycl::asinh(y)};
  complex<T> a = __complex::sqrt(T(1) - z), b = __complex::sqrt(T(1) + z);
  return {2 * sycl::atan2(a.real(), b.real()),
          sycl::asinh(b.real() * a.imag() - b.imag() * a.real())};
}
FUNCTION(atanh) {
  PARTS
  if (is_far(z)) {
    T size = __complex::abs(z / T(2));
    T real = sycl::isinf(size) ? sycl::copysign(T(0), x) : x / size / size / 4;
    return {real, y == y && real == real ? sycl::copysign(HALF_PI, y) : UNDEFINED};
  }
  if (x == 0) return {x, sycl::atan(y)};
  T size = sycl::fabs(x), gap = 1 - size;
  T real = gap == 0 && sycl::fabs(y) < LIMITS::epsilon()
      ? (LN_2 - sycl::log(sycl::fabs(y))) / 2 : sycl::log1p(4 * size / (gap * gap + y * y)) / 4;
  T angle = gap == 0 && y != 0 ? sycl::atan2(sycl::copysign(T(2), y), -sycl::fabs(y))
                               : sycl::atan2(2 * y, sycl::fma(-y, y, gap * (1 + size)));
  return {sycl::copysign(real, x), angle / 2};
}
FUNCTION(asinh) { return over_i(__complex::asin(times_i(z))); }
FUNCTION(atan) { return over_i(__complex::atanh(times_i(z))); }
FUNCTION(acosh) {
  complex<T> angle = __complex::acos(z);
  return {sycl::fabs(angle.imag()), sycl::copysign(angle.real(), z.imag())};
}

// Each form computes as libstdc++'s does, which decides what comes out exact.
template <class T> complex<T> pow(complex<T> z, int n) {
  unsigned left = n < 0 ? 0u - n : n;
  complex<T> product = left & 1 ? z : complex<T>(1);
  while (left >>= 1) {
    z *= z;
    if (left & 1) product *= z;
  }
  return n < 0 ? complex<T>(1) / product : product;
}
template <class T> complex<T> pow(complex<T> z, T exponent) {
  if (z.imag() == 0 && z.real() > 0) return sycl::pow(z.real(), exponent);
  complex<T> logarithm = __complex::log(z);
  return std::polar(sycl::exp(exponent * logarithm.real()), exponent * logarithm.imag());
}
template <class T> complex<T> pow(complex<T> z, complex<T> exponent) {
  return __complex::exp(exponent * __complex::log(z));
}
template <class T> complex<T> pow(T x, complex<T> exponent) {
  if (!(x > 0)) return __complex::pow(complex<T>(x), exponent);
  return std::polar(sycl::pow(x, exponent.real()), exponent.imag() * sycl::log(x));
}

// Operands of different types meet in the type that <cmath> would compute in.
template <class T, class U> auto pow(complex<T> z, U exponent) requires (__number<U>) {
  using Both = __promoted<T, U>;
  return __complex::pow(complex<Both>(z), Both(exponent));
}
template <class T, class U> auto pow(U x, complex<T> exponent) requires (__number<U>) {
  using Both = __promoted<T, U>;
  return __complex::pow(Both(x), complex<Both>(exponent));
}
template <class T, class U> auto pow(complex<T> z, complex<U> exponent) {
  using Both = complex<__promoted<T, U>>;
  return __complex::pow(Both(z), Both(exponent));
}

}
