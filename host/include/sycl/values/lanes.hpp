// What `vec` and `marray` share: their elements, and the operators on each.
#pragma once

#include "kinds.hpp"

namespace sycl::detail {

// The `V` whose element `i` is `element(i)`.
template <class V, class Function> constexpr V generate(const Function &element) {
  V result{};
  for (int i = 0; i < width<V>; ++i) {
    auto value = element(i);
    result[i] = static_cast<element_of<V>>(value);
  }
  return result;
}

// Likewise for the result of a comparison of `V`s.
template <class V, class Function> constexpr mask_of<V> generate_mask(const Function &holds) {
  return generate<mask_of<V>>([&](int i) { return holds(i) ? vector_traits<V>::true_value : 0; });
}

// Element `i` of an argument that goes with a `V`: a vector's own, or a scalar that all share.
template <class V, class T = element_of<V>, class A>
constexpr T lane(const A &operand, [[maybe_unused]] int i) {
  if constexpr (is_vector<A>) {
    static_assert(width<A> == width<V>, "these vectors differ in their number of elements");
    return T(operand[i]);
  } else {
    return T(operand);
  }
}

// Whether `Parts` are scalars and vectors that have `N` elements in all.
template <class T, size_t N, class... Parts>
using when_parts = when<(sizeof...(Parts) > 1) && (size_t(0) + ... + width<Parts>) == N &&
                        (std::is_constructible_v<T, element_of<Parts>> && ...)>;

template <class Self, class T, int N, int Stored> class lanes {
  T elements[Stored];

  constexpr Self &self() { return static_cast<Self &>(*this); }
  // A vector of one element converts to a scalar, so the built-in operators compete.
  template <class S> using when_rivalled = when<N == 1 && is_number<S> && !std::is_same_v<S, T>>;
  // A swizzle of one element converts both to `Self` and to `T`.
  template <class S> using when_single = when<N == 1 && is_vector<S> && width<S> == 1>;

protected:
  constexpr void fill(const T &value) {
    for (int i = 0; i < N; ++i)
      elements[i] = value;
  }
  template <class... Parts> constexpr void join(const Parts &...parts) {
    int next = 0;
    auto append = [&](const auto &part) {
      using Part = std::decay_t<decltype(part)>;
      for (int i = 0; i < width<Part>; ++i)
        elements[next++] = lane<Part, T>(part, i);
    };
    (append(parts), ...);
  }

public:
  using value_type = T;

  static constexpr size_t size() noexcept { return N; }
  constexpr T &operator[](size_t i) { return elements[i]; }
  constexpr const T &operator[](size_t i) const { return elements[i]; }

// All are templates, so that an operator of the user's for the same types is preferred.
#define SYCL2PTX_WITH_SCALARS(RESULT, OP)                                                          \
  template <class = void> friend constexpr RESULT operator OP(const Self &a, const T &b) {         \
    return a OP Self(b);                                                                           \
  }                                                                                                \
  template <class = void> friend constexpr RESULT operator OP(const T &a, const Self &b) {         \
    return Self(a) OP b;                                                                           \
  }                                                                                                \
  template <class S, when_rivalled<S> = 0>                                                         \
  friend constexpr RESULT operator OP(const Self &a, const S &b) {                                 \
    return a OP Self(T(b));                                                                        \
  }                                                                                                \
  template <class S, when_rivalled<S> = 0>                                                         \
  friend constexpr RESULT operator OP(const S &a, const Self &b) {                                 \
    return Self(T(a)) OP b;                                                                        \
  }
#define SYCL2PTX_ARITHMETIC(OP)                                                                    \
  template <class = void> friend constexpr Self operator OP(const Self &a, const Self &b) {        \
    return generate<Self>([&](int i) { return a[i] OP b[i]; });                                    \
  }                                                                                                \
  SYCL2PTX_WITH_SCALARS(Self, OP)                                                                  \
  template <class S, when_single<S> = 0> constexpr Self &operator OP## = (const S &b) {            \
    return *this OP## = T(b[0]);                                                                   \
  }                                                                                                \
  template <class = void> constexpr Self &operator OP## = (const Self &b) {                        \
    return self() = generate<Self>([&](int i) { return elements[i] OP b[i]; });                    \
  }                                                                                                \
  template <class = void> constexpr Self &operator OP## = (const T &b) {                           \
    return *this OP## = Self(b);                                                                   \
  }
#define SYCL2PTX_RELATION(OP)                                                                      \
  template <class = void>                                                                          \
  friend constexpr mask_of<Self> operator OP(const Self &a, const Self &b) {                       \
    return generate_mask<Self>([&](int i) { return a[i] OP b[i]; });                               \
  }                                                                                                \
  SYCL2PTX_WITH_SCALARS(mask_of<Self>, OP)
  // clang-format off
  SYCL2PTX_ARITHMETIC(+) SYCL2PTX_ARITHMETIC(-) SYCL2PTX_ARITHMETIC(*) SYCL2PTX_ARITHMETIC(/)
  SYCL2PTX_ARITHMETIC(%) SYCL2PTX_ARITHMETIC(&) SYCL2PTX_ARITHMETIC(|) SYCL2PTX_ARITHMETIC(^)
  SYCL2PTX_ARITHMETIC(<<) SYCL2PTX_ARITHMETIC(>>) SYCL2PTX_RELATION(&&) SYCL2PTX_RELATION(||)
  SYCL2PTX_RELATION(==) SYCL2PTX_RELATION(!=) SYCL2PTX_RELATION(<) SYCL2PTX_RELATION(>)
  SYCL2PTX_RELATION(<=) SYCL2PTX_RELATION(>=)
#undef SYCL2PTX_RELATION
#undef SYCL2PTX_ARITHMETIC
#undef SYCL2PTX_WITH_SCALARS

  template <class = void> friend constexpr Self operator+(const Self &a) { return a; }
  // clang-format on
  template <class = void> friend constexpr Self operator-(const Self &a) {
    return generate<Self>([&](int i) { return -a[i]; });
  }
  template <class = void> friend constexpr Self operator~(const Self &a) {
    return generate<Self>([&](int i) {
      if constexpr (std::is_same_v<T, bool>)
        return ~int(a[i]);
      else
        return ~a[i];
    });
  }
  template <class = void> friend constexpr mask_of<Self> operator!(const Self &a) {
    return a == Self(T(0));
  }
  constexpr Self &operator++() { return *this += T(1); }
  constexpr Self &operator--() { return *this -= T(1); }
  constexpr Self operator++(int) {
    Self old = self();
    ++*this;
    return old;
  }
  constexpr Self operator--(int) {
    Self old = self();
    --*this;
    return old;
  }
};

} // namespace sycl::detail
