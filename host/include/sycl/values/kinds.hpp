// The names of the value types, and the library's own classes of types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl {

using std::size_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;
using byte = unsigned char;

class half;
namespace ext::oneapi {
class bfloat16;
}
template <class T, int N> class vec;
template <class T, size_t N> class marray;

template <class To, class From,
          std::enable_if_t<sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> &&
                               std::is_trivially_copyable_v<From>,
                           int> = 0>
constexpr To bit_cast(const From &from) noexcept {
  return __builtin_bit_cast(To, from);
}

namespace detail {

// As a last template parameter, `when<condition> = 0` is C++17's requires-clause.
template <bool Condition> using when = std::enable_if_t<Condition, int>;

template <class T> struct identity {
  using type = T;
};
template <class T> using undeduced = typename identity<T>::type;

template <class T, class... Rest> inline constexpr bool alike = (std::is_same_v<T, Rest> && ...);

template <class T>
inline constexpr bool is_floating =
    std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, half>;
template <class T> inline constexpr bool is_bfloat16 = std::is_same_v<T, ext::oneapi::bfloat16>;
template <class T> inline constexpr bool is_number = std::is_integral_v<T> || is_floating<T>;

template <size_t Bytes>
using unsigned_of = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;
template <size_t Bytes> using signed_of = std::make_signed_t<unsigned_of<Bytes>>;

// Specialised for `vec`, `marray` and swizzles. `vector` is the type that holds the same values.
template <class T> struct vector_traits {
  static constexpr int width = 1;
  using element = T;
};
template <class T, int N> struct vector_traits<vec<T, N>> {
  static constexpr int width = N, true_value = -1;
  using element = T;
  using vector = vec<T, N>;
  using mask = vec<signed_of<sizeof(T)>, N>;
  template <class U> using with = vec<U, N>;
};
template <class T, size_t N> struct vector_traits<marray<T, N>> {
  static constexpr int width = N, true_value = 1;
  using element = T;
  using vector = marray<T, N>;
  using mask = marray<bool, N>;
  template <class U> using with = marray<U, N>;
};

template <class V> using vector_of = typename vector_traits<V>::vector;
template <class V> using element_of = typename vector_traits<V>::element;
template <class V> using mask_of = typename vector_traits<V>::mask;
template <class V, class U> using with_elements = typename vector_traits<V>::template with<U>;
template <class V> inline constexpr int width = vector_traits<V>::width;

template <class T, class = void> inline constexpr bool is_vector = false;
template <class T> inline constexpr bool is_vector<T, std::void_t<vector_of<T>>> = true;

// What a class converts to where C++20 would leave its conversion function out.
struct no_conversion {};

} // namespace detail

} // namespace sycl
