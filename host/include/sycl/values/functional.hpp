// The operations of reductions and collectives, and their identities.
#pragma once

#include "kinds.hpp"

#include <complex>
#include <functional>
#include <limits>

namespace sycl {

using std::bit_and, std::bit_or, std::bit_xor, std::multiplies, std::plus;

// Unlike the standard library's, these give a `T`.
template <class T = void> struct logical_and {
  constexpr T operator()(const T &a, const T &b) const { return a && b; }
};
template <class T = void> struct logical_or {
  constexpr T operator()(const T &a, const T &b) const { return a || b; }
};
template <> struct logical_and<void> : std::logical_and<void> {};
template <> struct logical_or<void> : std::logical_or<void> {};

namespace detail {

template <bool Larger, class A, class B> constexpr auto extreme(const A &a, const B &b) {
  if constexpr (is_vector<A>) {
    return Larger ? max(a, b) : min(a, b); // sycl's, by argument-dependent lookup
  } else {
    using T = std::common_type_t<A, B>;
    return (Larger ? T(a) < T(b) : T(b) < T(a)) ? T(b) : T(a);
  }
}

} // namespace detail

template <class T = void> struct minimum {
  constexpr T operator()(const T &a, const T &b) const { return detail::extreme<false>(a, b); }
};
template <class T = void> struct maximum {
  constexpr T operator()(const T &a, const T &b) const { return detail::extreme<true>(a, b); }
};
template <> struct minimum<void> {
  template <class A, class B> constexpr auto operator()(const A &a, const B &b) const {
    return detail::extreme<false>(a, b);
  }
};
template <> struct maximum<void> {
  template <class A, class B> constexpr auto operator()(const A &a, const B &b) const {
    return detail::extreme<true>(a, b);
  }
};

namespace ext::oneapi {
using sycl::bit_and, sycl::bit_or, sycl::bit_xor, sycl::maximum, sycl::minimum, sycl::multiplies,
    sycl::plus;
}

namespace detail {

// Whether `Operation` is one of `Kinds`, for `T` or for any type.
template <class Operation, class T, template <class> class... Kinds>
inline constexpr bool is_operation =
    ((std::is_same_v<Operation, Kinds<T>> || std::is_same_v<Operation, Kinds<void>>) || ...);

template <class T> inline constexpr bool is_complex = false;
template <class T> inline constexpr bool is_complex<std::complex<T>> = true;

template <class Operation, class T> constexpr bool has_usual_identity() {
  using limits = std::numeric_limits<element_of<T>>;
  if constexpr (is_complex<T>)
    return is_operation<Operation, T, plus>;
  else if constexpr (is_operation<Operation, T, bit_and, bit_or, bit_xor>)
    return limits::is_integer;
  else if constexpr (is_operation<Operation, T, plus, multiplies, minimum, maximum, logical_and,
                                  logical_or, std::logical_and, std::logical_or>)
    return limits::is_specialized;
  else
    return false;
}

template <class Operation, class T> constexpr T usual_identity() {
  using Element = element_of<T>;
  using limits = std::numeric_limits<Element>;
  if constexpr (is_operation<Operation, T, multiplies, logical_and, std::logical_and>)
    return T(Element(1));
  else if constexpr (is_operation<Operation, T, bit_and>)
    return T(Element(-1));
  else if constexpr (is_operation<Operation, T, minimum>)
    return T(limits::has_infinity ? limits::infinity() : limits::max());
  else if constexpr (is_operation<Operation, T, maximum>)
    return T(limits::has_infinity ? Element(-limits::infinity()) : limits::lowest());
  else
    return T(Element(0));
}

template <class Operation, class T, bool IsKnown> struct identity_value {};
template <class Operation, class T> struct identity_value<Operation, T, true> {
  static constexpr T value = usual_identity<Operation, T>();
};

} // namespace detail

// A program may specialise these two.
template <class Operation, class T>
struct has_known_identity
    : std::bool_constant<detail::has_usual_identity<Operation, std::remove_cv_t<T>>()> {};
template <class Operation, class T>
struct known_identity : detail::identity_value<Operation, std::remove_cv_t<T>,
                                               has_known_identity<Operation, T>::value> {};

template <class Operation, class T>
inline constexpr bool has_known_identity_v = has_known_identity<Operation, T>::value;
template <class Operation, class T>
inline constexpr T known_identity_v = known_identity<Operation, T>::value;

} // namespace sycl
