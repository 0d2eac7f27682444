// <bit>. `std::bit_cast` is in utility.hpp.

namespace std {
template <class T> requires (__integer<T>) int popcount(T x) { return sycl::popcount(x); }
template <class T> int countl_zero(T x) { return sycl::clz(x); }
template <class T> int countr_zero(T x) { return sycl::ctz(x); }
template <class T> int countl_one(T x) { return sycl::clz(T(~x)); }
template <class T> int countr_one(T x) { return sycl::ctz(T(~x)); }
template <class T> T rotl(T x, int n) { return sycl::rotate(x, T(n)); }
template <class T> T rotr(T x, int n) { return sycl::rotate(x, T(0u - n)); }
template <class T> constexpr bool has_single_bit(T x) { return x != 0 && (x & (x - 1)) == 0; }
template <class T> constexpr T bit_width(T x) {
  T width = 0;
  for (; x != 0; x >>= 1) ++width;
  return width;
}
template <class T> constexpr T bit_floor(T x) { return x == 0 ? 0 : T(1) << (bit_width(x) - 1); }
template <class T> constexpr T bit_ceil(T x) { return x <= 1 ? 1 : T(1) << bit_width(T(x - 1)); }
}
