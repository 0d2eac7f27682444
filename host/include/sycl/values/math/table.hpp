// Generated from frontend/library/math_rows.py by `python -m sycl2ptx.host.math_header`.
#pragma once

#include "intrinsics.hpp"

// The rows rely on the implicit conversions between numbers.
#pragma GCC system_header
// clang-format off

namespace sycl {
template <class T = float> float acos(float x) { return detail::math<T>::acos(x); }
template <class T = double> double acos(double x) { return detail::math<T>::acos(x); }
template <class X, detail::when_half<X> = 0, class T = float> half acos(X x) { return
    detail::math<T>::acos(half(x)); }
template <class X, class V = detail::vector_of<X>> auto acos(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::acos(detail::lane<V>(x, i)); }); }
template <class T = float> float acosh(float x) { return detail::math<T>::acosh(x); }
template <class T = double> double acosh(double x) { return detail::math<T>::acosh(x); }
template <class X, detail::when_half<X> = 0, class T = float> half acosh(X x) { return
    detail::math<T>::acosh(half(x)); }
template <class X, class V = detail::vector_of<X>> auto acosh(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::acosh(detail::lane<V>(x, i)); }); }
template <class T = float> float asin(float x) { return detail::math<T>::asin(x); }
template <class T = double> double asin(double x) { return detail::math<T>::asin(x); }
template <class X, detail::when_half<X> = 0, class T = float> half asin(X x) { return
    detail::math<T>::asin(half(x)); }
template <class X, class V = detail::vector_of<X>> auto asin(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::asin(detail::lane<V>(x, i)); }); }
template <class T = float> float asinh(float x) { return detail::math<T>::asinh(x); }
template <class T = double> double asinh(double x) { return detail::math<T>::asinh(x); }
template <class X, detail::when_half<X> = 0, class T = float> half asinh(X x) { return
    detail::math<T>::asinh(half(x)); }
template <class X, class V = detail::vector_of<X>> auto asinh(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::asinh(detail::lane<V>(x, i)); }); }
template <class T = float> float atan(float x) { return detail::math<T>::atan(x); }
template <class T = double> double atan(double x) { return detail::math<T>::atan(x); }
template <class X, detail::when_half<X> = 0, class T = float> half atan(X x) { return
    detail::math<T>::atan(half(x)); }
template <class X, class V = detail::vector_of<X>> auto atan(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::atan(detail::lane<V>(x, i)); }); }
template <class T = float> float atan2(float x, float y) { return detail::math<T>::atan2(x, y); }
template <class T = double> double atan2(double x, double y) { return detail::math<T>::atan2(x, y);
    }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half atan2(X x, Y y) {
    return detail::math<T>::atan2(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto atan2(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::atan2(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float atanh(float x) { return detail::math<T>::atanh(x); }
template <class T = double> double atanh(double x) { return detail::math<T>::atanh(x); }
template <class X, detail::when_half<X> = 0, class T = float> half atanh(X x) { return
    detail::math<T>::atanh(half(x)); }
template <class X, class V = detail::vector_of<X>> auto atanh(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::atanh(detail::lane<V>(x, i)); }); }
template <class T = float> float cbrt(float x) { return detail::math<T>::cbrt(x); }
template <class T = double> double cbrt(double x) { return detail::math<T>::cbrt(x); }
template <class X, detail::when_half<X> = 0, class T = float> half cbrt(X x) { return
    detail::math<T>::cbrt(half(x)); }
template <class X, class V = detail::vector_of<X>> auto cbrt(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::cbrt(detail::lane<V>(x, i)); }); }
template <class T = float> float ceil(float x) { return detail::math<T>::ceil(x); }
template <class T = double> double ceil(double x) { return detail::math<T>::ceil(x); }
template <class X, detail::when_half<X> = 0, class T = float> half ceil(X x) { return
    detail::math<T>::ceil(half(x)); }
template <class X, class V = detail::vector_of<X>> auto ceil(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::ceil(detail::lane<V>(x, i)); }); }
template <class T = float> float copysign(float x, float y) { return detail::math<T>::copysign(x,
    y); }
template <class T = double> double copysign(double x, double y) { return
    detail::math<T>::copysign(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half copysign(X x, Y y) {
    return detail::math<T>::copysign(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto copysign(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::copysign(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float cos(float x) { return detail::math<T>::cos(x); }
template <class T = double> double cos(double x) { return detail::math<T>::cos(x); }
template <class X, detail::when_half<X> = 0, class T = float> half cos(X x) { return
    detail::math<T>::cos(half(x)); }
template <class X, class V = detail::vector_of<X>> auto cos(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::cos(detail::lane<V>(x, i)); }); }
template <class T = float> float cosh(float x) { return detail::math<T>::cosh(x); }
template <class T = double> double cosh(double x) { return detail::math<T>::cosh(x); }
template <class X, detail::when_half<X> = 0, class T = float> half cosh(X x) { return
    detail::math<T>::cosh(half(x)); }
template <class X, class V = detail::vector_of<X>> auto cosh(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::cosh(detail::lane<V>(x, i)); }); }
template <class T = float> float erf(float x) { return detail::math<T>::erf(x); }
template <class T = double> double erf(double x) { return detail::math<T>::erf(x); }
template <class X, detail::when_half<X> = 0, class T = float> half erf(X x) { return
    detail::math<T>::erf(half(x)); }
template <class X, class V = detail::vector_of<X>> auto erf(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::erf(detail::lane<V>(x, i)); }); }
template <class T = float> float erfc(float x) { return detail::math<T>::erfc(x); }
template <class T = double> double erfc(double x) { return detail::math<T>::erfc(x); }
template <class X, detail::when_half<X> = 0, class T = float> half erfc(X x) { return
    detail::math<T>::erfc(half(x)); }
template <class X, class V = detail::vector_of<X>> auto erfc(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::erfc(detail::lane<V>(x, i)); }); }
template <class T = float> float exp(float x) { return detail::math<T>::exp(x); }
template <class T = double> double exp(double x) { return detail::math<T>::exp(x); }
template <class X, detail::when_half<X> = 0, class T = float> half exp(X x) { return
    detail::math<T>::exp(half(x)); }
template <class X, class V = detail::vector_of<X>> auto exp(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::exp(detail::lane<V>(x, i)); }); }
template <class T = float> float exp10(float x) { return detail::math<T>::exp10(x); }
template <class T = double> double exp10(double x) { return detail::math<T>::exp10(x); }
template <class X, detail::when_half<X> = 0, class T = float> half exp10(X x) { return
    detail::math<T>::exp10(half(x)); }
template <class X, class V = detail::vector_of<X>> auto exp10(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::exp10(detail::lane<V>(x, i)); }); }
template <class T = float> float exp2(float x) { return detail::math<T>::exp2(x); }
template <class T = double> double exp2(double x) { return detail::math<T>::exp2(x); }
template <class X, detail::when_half<X> = 0, class T = float> half exp2(X x) { return
    detail::math<T>::exp2(half(x)); }
template <class X, class V = detail::vector_of<X>> auto exp2(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::exp2(detail::lane<V>(x, i)); }); }
template <class T = float> float expm1(float x) { return detail::math<T>::expm1(x); }
template <class T = double> double expm1(double x) { return detail::math<T>::expm1(x); }
template <class X, detail::when_half<X> = 0, class T = float> half expm1(X x) { return
    detail::math<T>::expm1(half(x)); }
template <class X, class V = detail::vector_of<X>> auto expm1(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::expm1(detail::lane<V>(x, i)); }); }
template <class T = float> float fabs(float x) { return detail::math<T>::fabs(x); }
template <class T = double> double fabs(double x) { return detail::math<T>::fabs(x); }
template <class X, detail::when_half<X> = 0, class T = float> half fabs(X x) { return
    detail::math<T>::fabs(half(x)); }
template <class X, class V = detail::vector_of<X>> auto fabs(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::fabs(detail::lane<V>(x, i)); }); }
template <class T = float> float fdim(float x, float y) { return detail::math<T>::fdim(x, y); }
template <class T = double> double fdim(double x, double y) { return detail::math<T>::fdim(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half fdim(X x, Y y) {
    return detail::math<T>::fdim(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto fdim(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::fdim(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float floor(float x) { return detail::math<T>::floor(x); }
template <class T = double> double floor(double x) { return detail::math<T>::floor(x); }
template <class X, detail::when_half<X> = 0, class T = float> half floor(X x) { return
    detail::math<T>::floor(half(x)); }
template <class X, class V = detail::vector_of<X>> auto floor(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::floor(detail::lane<V>(x, i)); }); }
template <class T = float> float fma(float x, float y, float z) { return detail::math<T>::fma(x, y,
    z); }
template <class T = double> double fma(double x, double y, double z) { return
    detail::math<T>::fma(x, y, z); }
template <class X, class Y, class Z, detail::when_half<X, Y, Z> = 0, class T = half> half fma(X x, Y
    y, Z z) { return detail::math<T>::fma(half(x), half(y), half(z)); }
template <class X, class Y, class Z, class V = detail::vector_of<X>> auto fma(const X& x, const Y&
    y, const Z& z) { return detail::generate<V>([&](int i) { return sycl::fma(detail::lane<V>(x, i),
    detail::lane<V>(y, i), detail::lane<V>(z, i)); }); }
template <class T = float> float fmax(float x, float y) { return detail::math<T>::fmax(x, y); }
template <class T = double> double fmax(double x, double y) { return detail::math<T>::fmax(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half fmax(X x, Y y) {
    return detail::math<T>::fmax(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto fmax(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::fmax(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float fmin(float x, float y) { return detail::math<T>::fmin(x, y); }
template <class T = double> double fmin(double x, double y) { return detail::math<T>::fmin(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half fmin(X x, Y y) {
    return detail::math<T>::fmin(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto fmin(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::fmin(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float fmod(float x, float y) { return detail::math<T>::fmod(x, y); }
template <class T = double> double fmod(double x, double y) { return detail::math<T>::fmod(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half fmod(X x, Y y) {
    return detail::math<T>::fmod(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto fmod(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::fmod(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float frexp(float x, int* exponent) { return detail::math<T>::frexp(x,
    exponent); }
template <class T = double> double frexp(double x, int* exponent) { return detail::math<T>::frexp(x,
    exponent); }
template <class X, detail::when_half<X> = 0, class T = float> half frexp(X x, int* exponent) {
    return detail::math<T>::frexp(half(x), exponent); }
template <class X, class EXPONENT, class V = detail::vector_of<X>> auto frexp(const X& x, const
    EXPONENT& exponent) { return detail::generate<V>([&](int i) { return
    sycl::frexp(detail::lane<V>(x, i), &(*exponent)[i]); }); }
template <class T = float> float hypot(float x, float y) { return detail::math<T>::hypot(x, y); }
template <class T = double> double hypot(double x, double y) { return detail::math<T>::hypot(x, y);
    }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half hypot(X x, Y y) {
    return detail::math<T>::hypot(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto hypot(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::hypot(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> int ilogb(float x) { return detail::math<T>::ilogb(x); }
template <class T = double> int ilogb(double x) { return detail::math<T>::ilogb(x); }
template <class X, detail::when_half<X> = 0, class T = float> int ilogb(X x) { return
    detail::math<T>::ilogb(half(x)); }
template <class X, class V = detail::vector_of<X>> auto ilogb(const X& x) { return
    detail::generate<detail::with_elements<V, int>>([&](int i) { return
    sycl::ilogb(detail::lane<V>(x, i)); }); }
template <class T = float> float ldexp(float x, int n) { return detail::math<T>::ldexp(x, n); }
template <class T = double> double ldexp(double x, int n) { return detail::math<T>::ldexp(x, n); }
template <class X, detail::when_half<X> = 0, class T = float> half ldexp(X x, int n) { return
    detail::math<T>::ldexp(half(x), n); }
template <class X, class N, class V = detail::vector_of<X>> auto ldexp(const X& x, const N& n) {
    return detail::generate<V>([&](int i) { return sycl::ldexp(detail::lane<V>(x, i),
    detail::lane<V, int>(n, i)); }); }
template <class T = float> float lgamma(float x) { return detail::math<T>::lgamma(x); }
template <class T = double> double lgamma(double x) { return detail::math<T>::lgamma(x); }
template <class X, detail::when_half<X> = 0, class T = float> half lgamma(X x) { return
    detail::math<T>::lgamma(half(x)); }
template <class X, class V = detail::vector_of<X>> auto lgamma(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::lgamma(detail::lane<V>(x, i)); }); }
template <class T = float> float log(float x) { return detail::math<T>::log(x); }
template <class T = double> double log(double x) { return detail::math<T>::log(x); }
template <class X, detail::when_half<X> = 0, class T = float> half log(X x) { return
    detail::math<T>::log(half(x)); }
template <class X, class V = detail::vector_of<X>> auto log(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::log(detail::lane<V>(x, i)); }); }
template <class T = float> float log10(float x) { return detail::math<T>::log10(x); }
template <class T = double> double log10(double x) { return detail::math<T>::log10(x); }
template <class X, detail::when_half<X> = 0, class T = float> half log10(X x) { return
    detail::math<T>::log10(half(x)); }
template <class X, class V = detail::vector_of<X>> auto log10(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::log10(detail::lane<V>(x, i)); }); }
template <class T = float> float log1p(float x) { return detail::math<T>::log1p(x); }
template <class T = double> double log1p(double x) { return detail::math<T>::log1p(x); }
template <class X, detail::when_half<X> = 0, class T = float> half log1p(X x) { return
    detail::math<T>::log1p(half(x)); }
template <class X, class V = detail::vector_of<X>> auto log1p(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::log1p(detail::lane<V>(x, i)); }); }
template <class T = float> float log2(float x) { return detail::math<T>::log2(x); }
template <class T = double> double log2(double x) { return detail::math<T>::log2(x); }
template <class X, detail::when_half<X> = 0, class T = float> half log2(X x) { return
    detail::math<T>::log2(half(x)); }
template <class X, class V = detail::vector_of<X>> auto log2(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::log2(detail::lane<V>(x, i)); }); }
template <class T = float> float logb(float x) { return detail::math<T>::logb(x); }
template <class T = double> double logb(double x) { return detail::math<T>::logb(x); }
template <class X, detail::when_half<X> = 0, class T = float> half logb(X x) { return
    detail::math<T>::logb(half(x)); }
template <class X, class V = detail::vector_of<X>> auto logb(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::logb(detail::lane<V>(x, i)); }); }
template <class T = float> float modf(float x, float* whole) { return detail::math<T>::modf(x,
    whole); }
template <class T = double> double modf(double x, double* whole) { return detail::math<T>::modf(x,
    whole); }
template <class X, detail::when_half<X> = 0, class T = half> half modf(X x, half* whole) { return
    detail::math<T>::modf(half(x), whole); }
template <class X, class WHOLE, class V = detail::vector_of<X>> auto modf(const X& x, const WHOLE&
    whole) { return detail::generate<V>([&](int i) { return sycl::modf(detail::lane<V>(x, i),
    &(*whole)[i]); }); }
template <class T = float> float nextafter(float x, float y) { return detail::math<T>::nextafter(x,
    y); }
template <class T = double> double nextafter(double x, double y) { return
    detail::math<T>::nextafter(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = half> half nextafter(X x, Y y) {
    return detail::math<T>::nextafter(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto nextafter(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::nextafter(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float pow(float x, float y) { return detail::math<T>::pow(x, y); }
template <class T = double> double pow(double x, double y) { return detail::math<T>::pow(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half pow(X x, Y y) {
    return detail::math<T>::pow(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto pow(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::pow(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float remainder(float x, float y) { return detail::math<T>::remainder(x,
    y); }
template <class T = double> double remainder(double x, double y) { return
    detail::math<T>::remainder(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half remainder(X x, Y y) {
    return detail::math<T>::remainder(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto remainder(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::remainder(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float remquo(float x, float y, int* quotient) { return
    detail::math<T>::remquo(x, y, quotient); }
template <class T = double> double remquo(double x, double y, int* quotient) { return
    detail::math<T>::remquo(x, y, quotient); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half remquo(X x, Y y, int*
    quotient) { return detail::math<T>::remquo(half(x), half(y), quotient); }
template <class X, class Y, class QUOTIENT, class V = detail::vector_of<X>> auto remquo(const X& x,
    const Y& y, const QUOTIENT& quotient) { return detail::generate<V>([&](int i) { return
    sycl::remquo(detail::lane<V>(x, i), detail::lane<V>(y, i), &(*quotient)[i]); }); }
template <class T = float> float rint(float x) { return detail::math<T>::rint(x); }
template <class T = double> double rint(double x) { return detail::math<T>::rint(x); }
template <class X, detail::when_half<X> = 0, class T = float> half rint(X x) { return
    detail::math<T>::rint(half(x)); }
template <class X, class V = detail::vector_of<X>> auto rint(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::rint(detail::lane<V>(x, i)); }); }
template <class T = float> float round(float x) { return detail::math<T>::round(x); }
template <class T = double> double round(double x) { return detail::math<T>::round(x); }
template <class X, detail::when_half<X> = 0, class T = float> half round(X x) { return
    detail::math<T>::round(half(x)); }
template <class X, class V = detail::vector_of<X>> auto round(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::round(detail::lane<V>(x, i)); }); }
template <class T = float> float sin(float x) { return detail::math<T>::sin(x); }
template <class T = double> double sin(double x) { return detail::math<T>::sin(x); }
template <class X, detail::when_half<X> = 0, class T = float> half sin(X x) { return
    detail::math<T>::sin(half(x)); }
template <class X, class V = detail::vector_of<X>> auto sin(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::sin(detail::lane<V>(x, i)); }); }
template <class T = float> float sinh(float x) { return detail::math<T>::sinh(x); }
template <class T = double> double sinh(double x) { return detail::math<T>::sinh(x); }
template <class X, detail::when_half<X> = 0, class T = float> half sinh(X x) { return
    detail::math<T>::sinh(half(x)); }
template <class X, class V = detail::vector_of<X>> auto sinh(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::sinh(detail::lane<V>(x, i)); }); }
template <class T = float> float sqrt(float x) { return detail::math<T>::sqrt(x); }
template <class T = double> double sqrt(double x) { return detail::math<T>::sqrt(x); }
template <class X, detail::when_half<X> = 0, class T = float> half sqrt(X x) { return
    detail::math<T>::sqrt(half(x)); }
template <class X, class V = detail::vector_of<X>> auto sqrt(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::sqrt(detail::lane<V>(x, i)); }); }
template <class T = float> float tan(float x) { return detail::math<T>::tan(x); }
template <class T = double> double tan(double x) { return detail::math<T>::tan(x); }
template <class X, detail::when_half<X> = 0, class T = float> half tan(X x) { return
    detail::math<T>::tan(half(x)); }
template <class X, class V = detail::vector_of<X>> auto tan(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::tan(detail::lane<V>(x, i)); }); }
template <class T = float> float tanh(float x) { return detail::math<T>::tanh(x); }
template <class T = double> double tanh(double x) { return detail::math<T>::tanh(x); }
template <class X, detail::when_half<X> = 0, class T = float> half tanh(X x) { return
    detail::math<T>::tanh(half(x)); }
template <class X, class V = detail::vector_of<X>> auto tanh(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::tanh(detail::lane<V>(x, i)); }); }
template <class T = float> float tgamma(float x) { return detail::math<T>::tgamma(x); }
template <class T = double> double tgamma(double x) { return detail::math<T>::tgamma(x); }
template <class X, detail::when_half<X> = 0, class T = float> half tgamma(X x) { return
    detail::math<T>::tgamma(half(x)); }
template <class X, class V = detail::vector_of<X>> auto tgamma(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::tgamma(detail::lane<V>(x, i)); }); }
template <class T = float> float trunc(float x) { return detail::math<T>::trunc(x); }
template <class T = double> double trunc(double x) { return detail::math<T>::trunc(x); }
template <class X, detail::when_half<X> = 0, class T = float> half trunc(X x) { return
    detail::math<T>::trunc(half(x)); }
template <class X, class V = detail::vector_of<X>> auto trunc(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::trunc(detail::lane<V>(x, i)); }); }
template <class T = float> bool isfinite(float x) { return detail::math<T>::isfinite(x); }
template <class T = double> bool isfinite(double x) { return detail::math<T>::isfinite(x); }
template <class X, detail::when_half<X> = 0, class T = float> bool isfinite(X x) { return
    detail::math<T>::isfinite(half(x)); }
template <class X, class V = detail::vector_of<X>> auto isfinite(const X& x) { return
    detail::generate_mask<V>([&](int i) { return sycl::isfinite(detail::lane<V>(x, i)); }); }
template <class T = float> bool isinf(float x) { return detail::math<T>::isinf(x); }
template <class T = double> bool isinf(double x) { return detail::math<T>::isinf(x); }
template <class X, detail::when_half<X> = 0, class T = float> bool isinf(X x) { return
    detail::math<T>::isinf(half(x)); }
template <class X, class V = detail::vector_of<X>> auto isinf(const X& x) { return
    detail::generate_mask<V>([&](int i) { return sycl::isinf(detail::lane<V>(x, i)); }); }
template <class T = float> bool isnan(float x) { return detail::math<T>::isnan(x); }
template <class T = double> bool isnan(double x) { return detail::math<T>::isnan(x); }
template <class X, detail::when_half<X> = 0, class T = float> bool isnan(X x) { return
    detail::math<T>::isnan(half(x)); }
template <class X, class V = detail::vector_of<X>> auto isnan(const X& x) { return
    detail::generate_mask<V>([&](int i) { return sycl::isnan(detail::lane<V>(x, i)); }); }
template <class T = float> bool isnormal(float x) { return detail::math<T>::isnormal(x); }
template <class T = double> bool isnormal(double x) { return detail::math<T>::isnormal(x); }
template <class X, detail::when_half<X> = 0, class T = half> bool isnormal(X x) { return
    detail::math<T>::isnormal(half(x)); }
template <class X, class V = detail::vector_of<X>> auto isnormal(const X& x) { return
    detail::generate_mask<V>([&](int i) { return sycl::isnormal(detail::lane<V>(x, i)); }); }
template <class T = float> bool signbit(float x) { return detail::math<T>::signbit(x); }
template <class T = double> bool signbit(double x) { return detail::math<T>::signbit(x); }
template <class X, detail::when_half<X> = 0, class T = float> bool signbit(X x) { return
    detail::math<T>::signbit(half(x)); }
template <class X, class V = detail::vector_of<X>> auto signbit(const X& x) { return
    detail::generate_mask<V>([&](int i) { return sycl::signbit(detail::lane<V>(x, i)); }); }
template <class T = float> bool isgreater(float x, float y) { return detail::math<T>::isgreater(x,
    y); }
template <class T = double> bool isgreater(double x, double y) { return
    detail::math<T>::isgreater(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool isgreater(X x, Y y) {
    return detail::math<T>::isgreater(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto isgreater(const X& x, const Y& y) {
    return detail::generate_mask<V>([&](int i) { return sycl::isgreater(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> bool isgreaterequal(float x, float y) { return
    detail::math<T>::isgreaterequal(x, y); }
template <class T = double> bool isgreaterequal(double x, double y) { return
    detail::math<T>::isgreaterequal(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool isgreaterequal(X x, Y
    y) { return detail::math<T>::isgreaterequal(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto isgreaterequal(const X& x, const Y&
    y) { return detail::generate_mask<V>([&](int i) { return sycl::isgreaterequal(detail::lane<V>(x,
    i), detail::lane<V>(y, i)); }); }
template <class T = float> bool isless(float x, float y) { return detail::math<T>::isless(x, y); }
template <class T = double> bool isless(double x, double y) { return detail::math<T>::isless(x, y);
    }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool isless(X x, Y y) {
    return detail::math<T>::isless(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto isless(const X& x, const Y& y) {
    return detail::generate_mask<V>([&](int i) { return sycl::isless(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> bool islessequal(float x, float y) { return
    detail::math<T>::islessequal(x, y); }
template <class T = double> bool islessequal(double x, double y) { return
    detail::math<T>::islessequal(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool islessequal(X x, Y y)
    { return detail::math<T>::islessequal(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto islessequal(const X& x, const Y& y)
    { return detail::generate_mask<V>([&](int i) { return sycl::islessequal(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> bool islessgreater(float x, float y) { return
    detail::math<T>::islessgreater(x, y); }
template <class T = double> bool islessgreater(double x, double y) { return
    detail::math<T>::islessgreater(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool islessgreater(X x, Y
    y) { return detail::math<T>::islessgreater(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto islessgreater(const X& x, const Y&
    y) { return detail::generate_mask<V>([&](int i) { return sycl::islessgreater(detail::lane<V>(x,
    i), detail::lane<V>(y, i)); }); }
template <class T = float> bool isunordered(float x, float y) { return
    detail::math<T>::isunordered(x, y); }
template <class T = double> bool isunordered(double x, double y) { return
    detail::math<T>::isunordered(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool isunordered(X x, Y y)
    { return detail::math<T>::isunordered(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto isunordered(const X& x, const Y& y)
    { return detail::generate_mask<V>([&](int i) { return sycl::isunordered(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float acospi(float x) { return detail::math<T>::acospi(x); }
template <class T = double> double acospi(double x) { return detail::math<T>::acospi(x); }
template <class X, detail::when_half<X> = 0, class T = float> half acospi(X x) { return
    detail::math<T>::acospi(half(x)); }
template <class X, class V = detail::vector_of<X>> auto acospi(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::acospi(detail::lane<V>(x, i)); }); }
template <class T = float> float asinpi(float x) { return detail::math<T>::asinpi(x); }
template <class T = double> double asinpi(double x) { return detail::math<T>::asinpi(x); }
template <class X, detail::when_half<X> = 0, class T = float> half asinpi(X x) { return
    detail::math<T>::asinpi(half(x)); }
template <class X, class V = detail::vector_of<X>> auto asinpi(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::asinpi(detail::lane<V>(x, i)); }); }
template <class T = float> float atanpi(float x) { return detail::math<T>::atanpi(x); }
template <class T = double> double atanpi(double x) { return detail::math<T>::atanpi(x); }
template <class X, detail::when_half<X> = 0, class T = float> half atanpi(X x) { return
    detail::math<T>::atanpi(half(x)); }
template <class X, class V = detail::vector_of<X>> auto atanpi(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::atanpi(detail::lane<V>(x, i)); }); }
template <class T = float> float atan2pi(float x, float y) { return detail::math<T>::atan2pi(x, y);
    }
template <class T = double> double atan2pi(double x, double y) { return detail::math<T>::atan2pi(x,
    y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half atan2pi(X x, Y y) {
    return detail::math<T>::atan2pi(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto atan2pi(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::atan2pi(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float cospi(float x) { return detail::math<T>::cospi(x); }
template <class T = double> double cospi(double x) { return detail::math<T>::cospi(x); }
template <class X, detail::when_half<X> = 0, class T = float> half cospi(X x) { return
    detail::math<T>::cospi(half(x)); }
template <class X, class V = detail::vector_of<X>> auto cospi(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::cospi(detail::lane<V>(x, i)); }); }
template <class T = float> float sinpi(float x) { return detail::math<T>::sinpi(x); }
template <class T = double> double sinpi(double x) { return detail::math<T>::sinpi(x); }
template <class X, detail::when_half<X> = 0, class T = float> half sinpi(X x) { return
    detail::math<T>::sinpi(half(x)); }
template <class X, class V = detail::vector_of<X>> auto sinpi(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::sinpi(detail::lane<V>(x, i)); }); }
template <class T = float> float tanpi(float x) { return detail::math<T>::tanpi(x); }
template <class T = double> double tanpi(double x) { return detail::math<T>::tanpi(x); }
template <class X, detail::when_half<X> = 0, class T = float> half tanpi(X x) { return
    detail::math<T>::tanpi(half(x)); }
template <class X, class V = detail::vector_of<X>> auto tanpi(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::tanpi(detail::lane<V>(x, i)); }); }
template <class T = float> float rsqrt(float x) { return detail::math<T>::rsqrt(x); }
template <class T = double> double rsqrt(double x) { return detail::math<T>::rsqrt(x); }
template <class X, detail::when_half<X> = 0, class T = float> half rsqrt(X x) { return
    detail::math<T>::rsqrt(half(x)); }
template <class X, class V = detail::vector_of<X>> auto rsqrt(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::rsqrt(detail::lane<V>(x, i)); }); }
template <class T = float> float fract(float x, float* whole) { return detail::math<T>::fract(x,
    whole); }
template <class T = double> double fract(double x, double* whole) { return detail::math<T>::fract(x,
    whole); }
template <class X, detail::when_half<X> = 0, class T = half> half fract(X x, half* whole) { return
    detail::math<T>::fract(half(x), whole); }
template <class X, class WHOLE, class V = detail::vector_of<X>> auto fract(const X& x, const WHOLE&
    whole) { return detail::generate<V>([&](int i) { return sycl::fract(detail::lane<V>(x, i),
    &(*whole)[i]); }); }
template <class T = float> float lgamma_r(float x, int* sign) { return detail::math<T>::lgamma_r(x,
    sign); }
template <class T = double> double lgamma_r(double x, int* sign) { return
    detail::math<T>::lgamma_r(x, sign); }
template <class X, detail::when_half<X> = 0, class T = float> half lgamma_r(X x, int* sign) { return
    detail::math<T>::lgamma_r(half(x), sign); }
template <class X, class SIGN, class V = detail::vector_of<X>> auto lgamma_r(const X& x, const SIGN&
    sign) { return detail::generate<V>([&](int i) { return sycl::lgamma_r(detail::lane<V>(x, i),
    &(*sign)[i]); }); }
template <class T = float> float mad(float x, float y, float z) { return detail::math<T>::mad(x, y,
    z); }
template <class T = double> double mad(double x, double y, double z) { return
    detail::math<T>::mad(x, y, z); }
template <class X, class Y, class Z, detail::when_half<X, Y, Z> = 0, class T = half> half mad(X x, Y
    y, Z z) { return detail::math<T>::mad(half(x), half(y), half(z)); }
template <class X, class Y, class Z, class V = detail::vector_of<X>> auto mad(const X& x, const Y&
    y, const Z& z) { return detail::generate<V>([&](int i) { return sycl::mad(detail::lane<V>(x, i),
    detail::lane<V>(y, i), detail::lane<V>(z, i)); }); }
template <class T = float> float maxmag(float x, float y) { return detail::math<T>::maxmag(x, y); }
template <class T = double> double maxmag(double x, double y) { return detail::math<T>::maxmag(x,
    y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half maxmag(X x, Y y) {
    return detail::math<T>::maxmag(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto maxmag(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::maxmag(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float minmag(float x, float y) { return detail::math<T>::minmag(x, y); }
template <class T = double> double minmag(double x, double y) { return detail::math<T>::minmag(x,
    y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half minmag(X x, Y y) {
    return detail::math<T>::minmag(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto minmag(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::minmag(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float pown(float x, int n) { return detail::math<T>::pown(x, n); }
template <class T = double> double pown(double x, int n) { return detail::math<T>::pown(x, n); }
template <class X, detail::when_half<X> = 0, class T = float> half pown(X x, int n) { return
    detail::math<T>::pown(half(x), n); }
template <class X, class N, class V = detail::vector_of<X>> auto pown(const X& x, const N& n) {
    return detail::generate<V>([&](int i) { return sycl::pown(detail::lane<V>(x, i), detail::lane<V,
    int>(n, i)); }); }
template <class T = float> float powr(float x, float y) { return detail::math<T>::powr(x, y); }
template <class T = double> double powr(double x, double y) { return detail::math<T>::powr(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> half powr(X x, Y y) {
    return detail::math<T>::powr(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto powr(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::powr(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float rootn(float x, int n) { return detail::math<T>::rootn(x, n); }
template <class T = double> double rootn(double x, int n) { return detail::math<T>::rootn(x, n); }
template <class X, detail::when_half<X> = 0, class T = float> half rootn(X x, int n) { return
    detail::math<T>::rootn(half(x), n); }
template <class X, class N, class V = detail::vector_of<X>> auto rootn(const X& x, const N& n) {
    return detail::generate<V>([&](int i) { return sycl::rootn(detail::lane<V>(x, i),
    detail::lane<V, int>(n, i)); }); }
template <class T = float> float sincos(float x, float* cosine) { return detail::math<T>::sincos(x,
    cosine); }
template <class T = double> double sincos(double x, double* cosine) { return
    detail::math<T>::sincos(x, cosine); }
template <class X, detail::when_half<X> = 0, class T = half> half sincos(X x, half* cosine) { return
    detail::math<T>::sincos(half(x), cosine); }
template <class X, class COSINE, class V = detail::vector_of<X>> auto sincos(const X& x, const
    COSINE& cosine) { return detail::generate<V>([&](int i) { return sycl::sincos(detail::lane<V>(x,
    i), &(*cosine)[i]); }); }
template <class T = float> float degrees(float x) { return detail::math<T>::degrees(x); }
template <class T = double> double degrees(double x) { return detail::math<T>::degrees(x); }
template <class X, detail::when_half<X> = 0, class T = float> half degrees(X x) { return
    detail::math<T>::degrees(half(x)); }
template <class X, class V = detail::vector_of<X>> auto degrees(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::degrees(detail::lane<V>(x, i)); }); }
template <class T = float> float radians(float x) { return detail::math<T>::radians(x); }
template <class T = double> double radians(double x) { return detail::math<T>::radians(x); }
template <class X, detail::when_half<X> = 0, class T = float> half radians(X x) { return
    detail::math<T>::radians(half(x)); }
template <class X, class V = detail::vector_of<X>> auto radians(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::radians(detail::lane<V>(x, i)); }); }
template <class T = float> float mix(float x, float y, float a) { return detail::math<T>::mix(x, y,
    a); }
template <class T = double> double mix(double x, double y, double a) { return
    detail::math<T>::mix(x, y, a); }
template <class X, class Y, class A, detail::when_half<X, Y, A> = 0, class T = float> half mix(X x,
    Y y, A a) { return detail::math<T>::mix(half(x), half(y), half(a)); }
template <class X, class Y, class A, class V = detail::vector_of<X>> auto mix(const X& x, const Y&
    y, const A& a) { return detail::generate<V>([&](int i) { return sycl::mix(detail::lane<V>(x, i),
    detail::lane<V>(y, i), detail::lane<V>(a, i)); }); }
template <class T = float> float sign(float x) { return detail::math<T>::sign(x); }
template <class T = double> double sign(double x) { return detail::math<T>::sign(x); }
template <class X, detail::when_half<X> = 0, class T = float> half sign(X x) { return
    detail::math<T>::sign(half(x)); }
template <class X, class V = detail::vector_of<X>> auto sign(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::sign(detail::lane<V>(x, i)); }); }
template <class T = float> float step(float edge, float x) { return detail::math<T>::step(edge, x);
    }
template <class T = double> double step(double edge, double x) { return detail::math<T>::step(edge,
    x); }
template <class EDGE, class X, detail::when_half<EDGE, X> = 0, class T = float> half step(EDGE edge,
    X x) { return detail::math<T>::step(half(edge), half(x)); }
template <class X, class EDGE, class V = detail::vector_of<X>> auto step(const EDGE& edge, const X&
    x) { return detail::generate<V>([&](int i) { return sycl::step(detail::lane<V>(edge, i),
    detail::lane<V>(x, i)); }); }
template <class T = float> float smoothstep(float low, float high, float x) { return
    detail::math<T>::smoothstep(low, high, x); }
template <class T = double> double smoothstep(double low, double high, double x) { return
    detail::math<T>::smoothstep(low, high, x); }
template <class LOW, class HIGH, class X, detail::when_half<LOW, HIGH, X> = 0, class T = float> half
    smoothstep(LOW low, HIGH high, X x) { return detail::math<T>::smoothstep(half(low), half(high),
    half(x)); }
template <class X, class LOW, class HIGH, class V = detail::vector_of<X>> auto smoothstep(const LOW&
    low, const HIGH& high, const X& x) { return detail::generate<V>([&](int i) { return
    sycl::smoothstep(detail::lane<V>(low, i), detail::lane<V>(high, i), detail::lane<V>(x, i)); });
    }
template <class T = float> bool isequal(float x, float y) { return detail::math<T>::isequal(x, y); }
template <class T = double> bool isequal(double x, double y) { return detail::math<T>::isequal(x,
    y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool isequal(X x, Y y) {
    return detail::math<T>::isequal(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto isequal(const X& x, const Y& y) {
    return detail::generate_mask<V>([&](int i) { return sycl::isequal(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> bool isnotequal(float x, float y) { return detail::math<T>::isnotequal(x,
    y); }
template <class T = double> bool isnotequal(double x, double y) { return
    detail::math<T>::isnotequal(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool isnotequal(X x, Y y)
    { return detail::math<T>::isnotequal(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto isnotequal(const X& x, const Y& y)
    { return detail::generate_mask<V>([&](int i) { return sycl::isnotequal(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> bool isordered(float x, float y) { return detail::math<T>::isordered(x,
    y); }
template <class T = double> bool isordered(double x, double y) { return
    detail::math<T>::isordered(x, y); }
template <class X, class Y, detail::when_half<X, Y> = 0, class T = float> bool isordered(X x, Y y) {
    return detail::math<T>::isordered(half(x), half(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto isordered(const X& x, const Y& y) {
    return detail::generate_mask<V>([&](int i) { return sycl::isordered(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, detail::when_numbers<X> = 0> auto abs(X x) { using T = detail::common<X>; return
    detail::math<T>::abs(T(x)); }
template <class X, class V = detail::vector_of<X>> auto abs(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::abs(detail::lane<V>(x, i)); }); }
template <class X, class LOW, class HIGH, detail::when_numbers<X, LOW, HIGH> = 0> auto clamp(X x,
    LOW low, HIGH high) { using T = detail::common<X, LOW, HIGH>; return
    detail::math<T>::clamp(T(x), T(low), T(high)); }
template <class X, class LOW, class HIGH, class V = detail::vector_of<X>> auto clamp(const X& x,
    const LOW& low, const HIGH& high) { return detail::generate<V>([&](int i) { return
    sycl::clamp(detail::lane<V>(x, i), detail::lane<V>(low, i), detail::lane<V>(high, i)); }); }
template <class X, class Y, detail::when_numbers<X, Y> = 0> auto max(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::max(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto max(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::max(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, detail::when_numbers<X, Y> = 0> auto min(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::min(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto min(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::min(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, class MASK, detail::when_numbers<X, Y, MASK> = 0> auto bitselect(X x, Y
    y, MASK mask) { using T = detail::common<X, Y, MASK>; return detail::math<T>::bitselect(T(x),
    T(y), T(mask)); }
template <class X, class Y, class MASK, class V = detail::vector_of<X>> auto bitselect(const X& x,
    const Y& y, const MASK& mask) { return detail::generate<V>([&](int i) { return
    sycl::bitselect(detail::lane<V>(x, i), detail::lane<V>(y, i), detail::lane<V>(mask, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto abs_diff(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::abs_diff(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto abs_diff(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::abs_diff(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto add_sat(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::add_sat(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto add_sat(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::add_sat(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto sub_sat(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::sub_sat(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto sub_sat(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::sub_sat(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, detail::when_integers<X> = 0> auto clz(X x) { using T = detail::common<X>; return
    detail::math<T>::clz(T(x)); }
template <class X, class V = detail::vector_of<X>> auto clz(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::clz(detail::lane<V>(x, i)); }); }
template <class X, detail::when_integers<X> = 0> auto ctz(X x) { using T = detail::common<X>; return
    detail::math<T>::ctz(T(x)); }
template <class X, class V = detail::vector_of<X>> auto ctz(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::ctz(detail::lane<V>(x, i)); }); }
template <class X, detail::when_integers<X> = 0> auto popcount(X x) { using T = detail::common<X>;
    return detail::math<T>::popcount(T(x)); }
template <class X, class V = detail::vector_of<X>> auto popcount(const X& x) { return
    detail::generate<V>([&](int i) { return sycl::popcount(detail::lane<V>(x, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto rotate(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::rotate(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto rotate(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::rotate(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto hadd(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::hadd(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto hadd(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::hadd(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto rhadd(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::rhadd(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto rhadd(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::rhadd(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto mul_hi(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::mul_hi(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto mul_hi(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::mul_hi(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, class Z, detail::when_integers<X, Y, Z> = 0> auto mad_hi(X x, Y y, Z z)
    { using T = detail::common<X, Y, Z>; return detail::math<T>::mad_hi(T(x), T(y), T(z)); }
template <class X, class Y, class Z, class V = detail::vector_of<X>> auto mad_hi(const X& x, const
    Y& y, const Z& z) { return detail::generate<V>([&](int i) { return
    sycl::mad_hi(detail::lane<V>(x, i), detail::lane<V>(y, i), detail::lane<V>(z, i)); }); }
template <class X, class Y, class Z, detail::when_integers<X, Y, Z> = 0> auto mad_sat(X x, Y y, Z z)
    { using T = detail::common<X, Y, Z>; return detail::math<T>::mad_sat(T(x), T(y), T(z)); }
template <class X, class Y, class Z, class V = detail::vector_of<X>> auto mad_sat(const X& x, const
    Y& y, const Z& z) { return detail::generate<V>([&](int i) { return
    sycl::mad_sat(detail::lane<V>(x, i), detail::lane<V>(y, i), detail::lane<V>(z, i)); }); }
template <class X, class Y, detail::when_integers<X, Y> = 0> auto mul24(X x, Y y) { using T =
    detail::common<X, Y>; return detail::math<T>::mul24(T(x), T(y)); }
template <class X, class Y, class V = detail::vector_of<X>> auto mul24(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return sycl::mul24(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class X, class Y, class Z, detail::when_integers<X, Y, Z> = 0> auto mad24(X x, Y y, Z z) {
    using T = detail::common<X, Y, Z>; return detail::math<T>::mad24(T(x), T(y), T(z)); }
template <class X, class Y, class Z, class V = detail::vector_of<X>> auto mad24(const X& x, const Y&
    y, const Z& z) { return detail::generate<V>([&](int i) { return sycl::mad24(detail::lane<V>(x,
    i), detail::lane<V>(y, i), detail::lane<V>(z, i)); }); }
namespace native {
template <class T = float> float cos(float x) { return detail::native_math<T>::cos(x); }
template <class X, class V = detail::vector_of<X>> auto cos(const X& x) { return
    detail::generate<V>([&](int i) { return native::cos(detail::lane<V>(x, i)); }); }
template <class T = float> float divide(float x, float y) { return detail::native_math<T>::divide(x,
    y); }
template <class X, class Y, class V = detail::vector_of<X>> auto divide(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return native::divide(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float exp(float x) { return detail::native_math<T>::exp(x); }
template <class X, class V = detail::vector_of<X>> auto exp(const X& x) { return
    detail::generate<V>([&](int i) { return native::exp(detail::lane<V>(x, i)); }); }
template <class T = float> float exp10(float x) { return detail::native_math<T>::exp10(x); }
template <class X, class V = detail::vector_of<X>> auto exp10(const X& x) { return
    detail::generate<V>([&](int i) { return native::exp10(detail::lane<V>(x, i)); }); }
template <class T = float> float exp2(float x) { return detail::native_math<T>::exp2(x); }
template <class X, class V = detail::vector_of<X>> auto exp2(const X& x) { return
    detail::generate<V>([&](int i) { return native::exp2(detail::lane<V>(x, i)); }); }
template <class T = float> float log(float x) { return detail::native_math<T>::log(x); }
template <class X, class V = detail::vector_of<X>> auto log(const X& x) { return
    detail::generate<V>([&](int i) { return native::log(detail::lane<V>(x, i)); }); }
template <class T = float> float log10(float x) { return detail::native_math<T>::log10(x); }
template <class X, class V = detail::vector_of<X>> auto log10(const X& x) { return
    detail::generate<V>([&](int i) { return native::log10(detail::lane<V>(x, i)); }); }
template <class T = float> float log2(float x) { return detail::native_math<T>::log2(x); }
template <class X, class V = detail::vector_of<X>> auto log2(const X& x) { return
    detail::generate<V>([&](int i) { return native::log2(detail::lane<V>(x, i)); }); }
template <class T = float> float powr(float x, float y) { return detail::native_math<T>::powr(x, y);
    }
template <class X, class Y, class V = detail::vector_of<X>> auto powr(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return native::powr(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float recip(float x) { return detail::native_math<T>::recip(x); }
template <class X, class V = detail::vector_of<X>> auto recip(const X& x) { return
    detail::generate<V>([&](int i) { return native::recip(detail::lane<V>(x, i)); }); }
template <class T = float> float rsqrt(float x) { return detail::native_math<T>::rsqrt(x); }
template <class X, class V = detail::vector_of<X>> auto rsqrt(const X& x) { return
    detail::generate<V>([&](int i) { return native::rsqrt(detail::lane<V>(x, i)); }); }
template <class T = float> float sin(float x) { return detail::native_math<T>::sin(x); }
template <class X, class V = detail::vector_of<X>> auto sin(const X& x) { return
    detail::generate<V>([&](int i) { return native::sin(detail::lane<V>(x, i)); }); }
template <class T = float> float sqrt(float x) { return detail::native_math<T>::sqrt(x); }
template <class X, class V = detail::vector_of<X>> auto sqrt(const X& x) { return
    detail::generate<V>([&](int i) { return native::sqrt(detail::lane<V>(x, i)); }); }
template <class T = float> float tan(float x) { return detail::native_math<T>::tan(x); }
template <class X, class V = detail::vector_of<X>> auto tan(const X& x) { return
    detail::generate<V>([&](int i) { return native::tan(detail::lane<V>(x, i)); }); }
} // namespace native
namespace half_precision {
template <class T = float> float cos(float x) { return detail::half_precision_math<T>::cos(x); }
template <class X, class V = detail::vector_of<X>> auto cos(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::cos(detail::lane<V>(x, i)); }); }
template <class T = float> float divide(float x, float y) { return
    detail::half_precision_math<T>::divide(x, y); }
template <class X, class Y, class V = detail::vector_of<X>> auto divide(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return half_precision::divide(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float exp(float x) { return detail::half_precision_math<T>::exp(x); }
template <class X, class V = detail::vector_of<X>> auto exp(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::exp(detail::lane<V>(x, i)); }); }
template <class T = float> float exp10(float x) { return detail::half_precision_math<T>::exp10(x); }
template <class X, class V = detail::vector_of<X>> auto exp10(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::exp10(detail::lane<V>(x, i)); }); }
template <class T = float> float exp2(float x) { return detail::half_precision_math<T>::exp2(x); }
template <class X, class V = detail::vector_of<X>> auto exp2(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::exp2(detail::lane<V>(x, i)); }); }
template <class T = float> float log(float x) { return detail::half_precision_math<T>::log(x); }
template <class X, class V = detail::vector_of<X>> auto log(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::log(detail::lane<V>(x, i)); }); }
template <class T = float> float log10(float x) { return detail::half_precision_math<T>::log10(x); }
template <class X, class V = detail::vector_of<X>> auto log10(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::log10(detail::lane<V>(x, i)); }); }
template <class T = float> float log2(float x) { return detail::half_precision_math<T>::log2(x); }
template <class X, class V = detail::vector_of<X>> auto log2(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::log2(detail::lane<V>(x, i)); }); }
template <class T = float> float powr(float x, float y) { return
    detail::half_precision_math<T>::powr(x, y); }
template <class X, class Y, class V = detail::vector_of<X>> auto powr(const X& x, const Y& y) {
    return detail::generate<V>([&](int i) { return half_precision::powr(detail::lane<V>(x, i),
    detail::lane<V>(y, i)); }); }
template <class T = float> float recip(float x) { return detail::half_precision_math<T>::recip(x); }
template <class X, class V = detail::vector_of<X>> auto recip(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::recip(detail::lane<V>(x, i)); }); }
template <class T = float> float rsqrt(float x) { return detail::half_precision_math<T>::rsqrt(x); }
template <class X, class V = detail::vector_of<X>> auto rsqrt(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::rsqrt(detail::lane<V>(x, i)); }); }
template <class T = float> float sin(float x) { return detail::half_precision_math<T>::sin(x); }
template <class X, class V = detail::vector_of<X>> auto sin(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::sin(detail::lane<V>(x, i)); }); }
template <class T = float> float sqrt(float x) { return detail::half_precision_math<T>::sqrt(x); }
template <class X, class V = detail::vector_of<X>> auto sqrt(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::sqrt(detail::lane<V>(x, i)); }); }
template <class T = float> float tan(float x) { return detail::half_precision_math<T>::tan(x); }
template <class X, class V = detail::vector_of<X>> auto tan(const X& x) { return
    detail::generate<V>([&](int i) { return half_precision::tan(detail::lane<V>(x, i)); }); }
} // namespace half_precision
namespace detail {
template <class T> struct math {
  static T acos(T x) { return intrinsic::acos(x); }
  static T acosh(T x) { return intrinsic::acosh(x); }
  static T asin(T x) { return intrinsic::asin(x); }
  static T asinh(T x) { return intrinsic::asinh(x); }
  static T atan(T x) { return intrinsic::atan(x); }
  static T atan2(T x, T y) { return intrinsic::atan2(x, y); }
  static T atanh(T x) { return intrinsic::atanh(x); }
  static T cbrt(T x) { T root = std::cbrt(x); if (sizeof(T) < 8 || false) return root; return x == 0
    || sycl::isinf(x) ? root : root - (root - x / (root * root)) / 3; }
  static T ceil(T x) { return intrinsic::ceil(x); }
  static T copysign(T x, T y) { return intrinsic::copysign(x, y); }
  static T cos(T x) { return intrinsic::cos(x); }
  static T cosh(T x) { return intrinsic::cosh(x); }
  static T erf(T x) { return intrinsic::erf(x); }
  static T erfc(T x) { return intrinsic::erfc(x); }
  static T exp(T x) { return intrinsic::exp(x); }
  static T exp10(T x) { return intrinsic::exp10(x); }
  static T exp2(T x) { return intrinsic::exp2(x); }
  static T expm1(T x) { return intrinsic::expm1(x); }
  static T fabs(T x) { return intrinsic::fabs(x); }
  static T fdim(T x, T y) { return x <= y ? T(0) : x - y; }
  static T floor(T x) { return intrinsic::floor(x); }
  static T fma(T x, T y, T z) { return intrinsic::fma(x, y, z); }
  static T fmax(T x, T y) { return intrinsic::maxnum(x, y); }
  static T fmin(T x, T y) { return intrinsic::minnum(x, y); }
  static T fmod(T x, T y) { return intrinsic::fmod(x, y); }
  static T frexp(T x, int* exponent) { return intrinsic::frexp(x, exponent); }
  static T hypot(T x, T y) { return intrinsic::hypot(x, y); }
  static int ilogb(T x) { return intrinsic::ilogb(x); }
  static T ldexp(T x, int n) { return intrinsic::ldexp(x, n); }
  static T lgamma(T x) { return intrinsic::lgamma(x); }
  static T log(T x) { return intrinsic::log(x); }
  static T log10(T x) { return intrinsic::log10(x); }
  static T log1p(T x) { return intrinsic::log1p(x); }
  static T log2(T x) { return intrinsic::log2(x); }
  static T logb(T x) { return intrinsic::logb(x); }
  static T modf(T x, T* whole) { T part = sycl::trunc(x); *whole = part; return
    sycl::copysign(sycl::isinf(x) ? T(0) : x - part, x); }
  static T nextafter(T x, T y) { using Bits = signed_of<sizeof(T)>; if (x != x || y != y) return x +
    y; if (x == y) return y; if (x == 0) return sycl::copysign(__builtin_bit_cast(T, Bits(1)), y);
    Bits step = (x < y) == (x > 0) ? 1 : -1; return __builtin_bit_cast(T,
    Bits(__builtin_bit_cast(Bits, x) + step)); }
  static T pow(T x, T y) { return intrinsic::pow(x, y); }
  static T remainder(T x, T y) { return intrinsic::remainder(x, y); }
  static T remquo(T x, T y, int* quotient) { T size = sycl::fabs(y); T reduced =
    sycl::fmod(sycl::fabs(x), 128 * size), rest = sycl::remainder(reduced, size); int low = rest ==
    rest ? int(sycl::rint(reduced / size - rest / size)) & 127 : 0; *quotient = sycl::signbit(x) !=
    sycl::signbit(y) ? -low : low; return sycl::signbit(x) ? -rest : rest; }
  static T rint(T x) { return intrinsic::rint(x); }
  static T round(T x) { return intrinsic::round(x); }
  static T sin(T x) { return intrinsic::sin(x); }
  static T sinh(T x) { return intrinsic::sinh(x); }
  static T sqrt(T x) { return intrinsic::sqrt(x); }
  static T tan(T x) { return intrinsic::tan(x); }
  static T tanh(T x) { return intrinsic::tanh(x); }
  static T tgamma(T x) { return intrinsic::tgamma(x); }
  static T trunc(T x) { return intrinsic::trunc(x); }
  static bool isfinite(T x) { return sycl::fabs(x) < T(__builtin_inff()); }
  static bool isinf(T x) { return sycl::fabs(x) == T(__builtin_inff()); }
  static bool isnan(T x) { return x != x; }
  static bool isnormal(T x) { return sycl::isfinite(x) && sycl::fabs(x) >=
    std::numeric_limits<T>::min(); }
  static bool signbit(T x) { return __builtin_bit_cast(signed_of<sizeof(T)>, x) < 0; }
  static bool isgreater(T x, T y) { return x > y; }
  static bool isgreaterequal(T x, T y) { return x >= y; }
  static bool isless(T x, T y) { return x < y; }
  static bool islessequal(T x, T y) { return x <= y; }
  static bool islessgreater(T x, T y) { return x < y || x > y; }
  static bool isunordered(T x, T y) { return x != x || y != y; }
  static T acospi(T x) { return sycl::acos(x) * T(0.31830988618379067); }
  static T asinpi(T x) { return sycl::asin(x) * T(0.31830988618379067); }
  static T atanpi(T x) { return sycl::atan(x) * T(0.31830988618379067); }
  static T atan2pi(T x, T y) { return sycl::atan2(x, y) * T(0.31830988618379067); }
  static T cospi(T x) { return intrinsic::cospi(x); }
  static T sinpi(T x) { return intrinsic::sinpi(x); }
  static T tanpi(T x) { return sycl::sinpi(x) / sycl::cospi(x); }
  static T rsqrt(T x) { return intrinsic::rsqrt(x); }
  static T fract(T x, T* whole) { T part = sycl::floor(x); *whole = part; if (x != x || x == 0)
    return x; if (sycl::isinf(x)) return sycl::copysign(T(0), x); return sycl::fmin(x - part,
    sycl::nextafter(T(1), T(0))); }
  static T lgamma_r(T x, int* sign) { T below = sycl::floor(x); bool is_pole = x <= 0 && x == below
    && sycl::isfinite(x); *sign = is_pole ? 0 : x < 0 && sycl::floor(below / 2) * 2 != below ? -1 :
    1; return sycl::lgamma(x); }
  static T mad(T x, T y, T z) { return x * y + z; }
  static T maxmag(T x, T y) { T a = sycl::fabs(x), b = sycl::fabs(y); return a > b ? x : b > a ? y :
    sycl::fmax(x, y); }
  static T minmag(T x, T y) { T a = sycl::fabs(x), b = sycl::fabs(y); return a < b ? x : b < a ? y :
    sycl::fmin(x, y); }
  static T pown(T x, int n) { if (n < 0 || n > 8) { T size = sycl::pow(sycl::fabs(x), T(n)); int
    lost = n - (long)T(n); if (lost != 0 && size != 0 && sycl::isfinite(size)) size =
    sycl::fma(size, lost * (sycl::fabs(x) - 1), size); return n & 1 ? sycl::copysign(size, x) :
    size; } T product = 1; for (int i = 0; i < n; ++i) product *= x; return product; }
  static T powr(T x, T y) { bool is_undefined = !(x >= 0) || y != y || (y == 0 && (x == 0 ||
    sycl::isinf(x))) || (x == 1 && sycl::isinf(y)); return is_undefined ? T(__builtin_nanf("")) :
    sycl::pow(sycl::fabs(x), y); }
  static T rootn(T x, int n) { if (n == 0 || (x < 0 && !(n & 1))) return T(__builtin_nanf(""));
    double size = sycl::pow(double(sycl::fabs(x)), 1.0 / n); if (sizeof(T) == 8 && size != 0 &&
    sycl::isfinite(size)) size += size * (sycl::fma(-1.0 / n, double(n), 1.0) / n *
    sycl::log(sycl::fabs(x))); return n & 1 ? sycl::copysign(T(size), x) : T(size); }
  static T sincos(T x, T* cosine) { using Wide = decltype(x + 0.0f); Wide sine, other;
    intrinsic::sincos(Wide(x), &sine, &other); *cosine = other; return sine; }
  static T degrees(T x) { return x * T(57.295779513082321); }
  static T radians(T x) { return x * T(0.017453292519943295); }
  static T mix(T x, T y, T a) { return x + (y - x) * a; }
  static T sign(T x) { return x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? x : T(0); }
  static T step(T edge, T x) { return x < edge ? T(0) : T(1); }
  static T smoothstep(T low, T high, T x) { T t = sycl::clamp((x - low) / (high - low), T(0), T(1));
    return t * t * (3 - 2 * t); }
  static bool isequal(T x, T y) { return x == y; }
  static bool isnotequal(T x, T y) { return x != y; }
  static bool isordered(T x, T y) { return x == x && y == y; }
  static T abs(T x) { if constexpr (is_floating<T>) return sycl::fabs(x); else return x < 0 ? -x :
    x; }
  static T clamp(T x, T low, T high) { if constexpr (is_floating<T>) { return
    sycl::fmin(sycl::fmax(x, low), high); } else { T raised = x < low ? low : x; return high <
    raised ? high : raised; } }
  static T max(T x, T y) { if constexpr (is_floating<T>) return sycl::fmax(x, y); else return x < y
    ? y : x; }
  static T min(T x, T y) { if constexpr (is_floating<T>) return sycl::fmin(x, y); else return y < x
    ? y : x; }
  static T bitselect(T x, T y, T mask) { using U = unsigned_of<sizeof(T)>; U bits =
    __builtin_bit_cast(U, mask); U merged = (__builtin_bit_cast(U, x) & ~bits) |
    (__builtin_bit_cast(U, y) & bits); return __builtin_bit_cast(T, merged); }
  static T abs_diff(T x, T y) { using U = unsigned_of<sizeof(T)>; return x < y ? U(y) - x : U(x) -
    y; }
  static T add_sat(T x, T y) { if constexpr (T(-1) < 0) return intrinsic::sadd_sat(x, y); else
    return intrinsic::uadd_sat(x, y); }
  static T sub_sat(T x, T y) { if constexpr (T(-1) < 0) return intrinsic::ssub_sat(x, y); else
    return intrinsic::usub_sat(x, y); }
  static T clz(T x) { return intrinsic::ctlz(x, false); }
  static T ctz(T x) { return intrinsic::cttz(x, false); }
  static T popcount(T x) { return intrinsic::ctpop(x); }
  static T rotate(T x, T y) { return intrinsic::fshl(x, x, y); }
  static T hadd(T x, T y) { return (x >> 1) + (y >> 1) + (x & y & 1); }
  static T rhadd(T x, T y) { return (x >> 1) + (y >> 1) + ((x | y) & 1); }
  static T mul_hi(T x, T y) { return wide<T>(x) * y >> 8 * sizeof(T); }
  static T mad_hi(T x, T y, T z) { return unsigned_of<sizeof(T)>(sycl::mul_hi(x, y)) + z; }
  static T mad_sat(T x, T y, T z) { wide<T> sum = wide<T>(x) * y + z; T low =
    std::numeric_limits<T>::min(), high = std::numeric_limits<T>::max(); return sum < low ? low :
    sum > high ? high : T(sum); }
  static T mul24(T x, T y) { return unsigned(x) * unsigned(y); }
  static T mad24(T x, T y, T z) { return unsigned(x) * unsigned(y) + unsigned(z); }
};
template <class T> struct native_math {
  static T cos(T x) { return intrinsic::cos(x); }
  static T divide(T x, T y) { return intrinsic::divide(x, y); }
  static T exp(T x) { return intrinsic::exp(x); }
  static T exp10(T x) { return intrinsic::exp10(x); }
  static T exp2(T x) { return intrinsic::exp2(x); }
  static T log(T x) { return intrinsic::log(x); }
  static T log10(T x) { return intrinsic::log10(x); }
  static T log2(T x) { return intrinsic::log2(x); }
  static T powr(T x, T y) { return intrinsic::pow(x, y); }
  static T recip(T x) { return intrinsic::divide(1.0f, x); }
  static T rsqrt(T x) { return intrinsic::rsqrt(x); }
  static T sin(T x) { return intrinsic::sin(x); }
  static T sqrt(T x) { return intrinsic::sqrt(x); }
  static T tan(T x) { return intrinsic::tan(x); }
};
template <class T> struct half_precision_math {
  static T cos(T x) { return sycl::cos(x); }
  static T divide(T x, T y) { return x / y; }
  static T exp(T x) { return intrinsic::exp(x); }
  static T exp10(T x) { return intrinsic::exp10(x); }
  static T exp2(T x) { return intrinsic::exp2(x); }
  static T log(T x) { return sycl::log(x); }
  static T log10(T x) { return sycl::log10(x); }
  static T log2(T x) { return sycl::log2(x); }
  static T powr(T x, T y) { return sycl::powr(x, y); }
  static T recip(T x) { return intrinsic::divide(1.0f, x); }
  static T rsqrt(T x) { return intrinsic::rsqrt(x); }
  static T sin(T x) { return sycl::sin(x); }
  static T sqrt(T x) { return intrinsic::sqrt(x); }
  static T tan(T x) { return sycl::tan(x); }
};
} // namespace detail
} // namespace sycl
