// Swizzles: views of some elements of a `vec`.
#pragma once

#include "convert.hpp"
#include "element_names.hpp"

namespace sycl::detail {

template <class Value, class Source, int... I> class multiple_swizzle;
template <class T, class Held> class single_swizzle;

template <class Value, class Source, int... I>
struct vector_traits<multiple_swizzle<Value, Source, I...>> : vector_traits<Value> {};
template <class T, class Held>
struct vector_traits<single_swizzle<T, Held>> : vector_traits<vec<T, 1>> {};

// What a swizzle does by way of the `Value` that its elements make.
template <class Self, class Value> class any_swizzle : public element_names<Self, width<Value>> {
  using T = element_of<Value>;
  constexpr const Self &self() const { return static_cast<const Self &>(*this); }
  constexpr Value current() const { return self().operator Value(); }

public:
  using element_type = T;
  using value_type = T;

  static constexpr size_t size() noexcept { return width<Value>; }
  static constexpr size_t byte_size() noexcept { return sizeof(Value); }
  static constexpr size_t get_count() { return size(); }
  static constexpr size_t get_size() { return byte_size(); }

#define SYCL2PTX_COMPOUND(OP)                                                                      \
  template <class A> const Self &operator OP## = (const A &operand) const {                        \
    if constexpr (width<Value> == 1)                                                               \
      return self() = current() OP## = T(operand);                                                 \
    else                                                                                           \
      return self() = current() OP operand;                                                        \
  }
  // clang-format off
  SYCL2PTX_COMPOUND(+) SYCL2PTX_COMPOUND(-) SYCL2PTX_COMPOUND(*) SYCL2PTX_COMPOUND(/)
  SYCL2PTX_COMPOUND(%) SYCL2PTX_COMPOUND(&) SYCL2PTX_COMPOUND(|) SYCL2PTX_COMPOUND(^)
  SYCL2PTX_COMPOUND(<<) SYCL2PTX_COMPOUND(>>)
#undef SYCL2PTX_COMPOUND

  const Self &operator++() const { return *this += T(1); }
  // clang-format on
  const Self &operator--() const { return *this -= T(1); }
  Value operator++(int) const {
    Value old = current();
    ++*this;
    return old;
  }
  Value operator--(int) const {
    Value old = current();
    --*this;
    return old;
  }

  template <class U, rounding_mode Mode = rounding_mode::automatic> auto convert() const {
    return current().template convert<U, Mode>();
  }
  template <class Vector> Vector as() const { return current().template as<Vector>(); }
  template <class Pointer> void store(size_t offset, Pointer to) const {
    current().store(offset, to);
  }
  template <class Pointer> void load(size_t offset, Pointer from) const {
    Value loaded{};
    loaded.load(offset, from);
    self() = loaded;
  }
};

// Argument-dependent lookup finds the operators of `Value`, because that is a template argument.
template <class Value, class Source, int... I>
class multiple_swizzle : public any_swizzle<multiple_swizzle<Value, Source, I...>, Value> {
  Source *source;

  // The fourth of three elements, which `hi` and `odd` name, is the padding.
  static constexpr int position(size_t i) {
    constexpr int positions[] = {I..., sizeof(Source) / sizeof(element_of<Value>) - 1};
    return positions[i];
  }

public:
  explicit constexpr multiple_swizzle(Source *viewed) : source(viewed) {}
  multiple_swizzle(const multiple_swizzle &) = default;
  constexpr operator Value() const { return Value((*source)[I]...); }

  const multiple_swizzle &operator=(const Value &from) const {
    Value copy = from; // `from` may be the source
    int next = 0;
    (((*source)[I] = copy[next++]), ...);
    return *this;
  }
  const multiple_swizzle &operator=(const multiple_swizzle &from) const {
    return *this = from.operator Value();
  }
  const multiple_swizzle &operator=(const element_of<Value> &from) const {
    return *this = Value(from);
  }

  constexpr auto &operator[](size_t i) const { return (*source)[position(i)]; }
  template <int... J> constexpr auto swizzle() const {
    return source->template swizzle<position(J)...>();
  }
};

template <class T> constexpr auto scalar_in(const T &operand) {
  if constexpr (is_vector<T>)
    return operand[0];
  else
    return operand;
}

template <class T, class By, bool = (sizeof(By) > sizeof(T))> struct widened : identity<T> {};
template <class T, class By> struct widened<T, By, true> : identity<decltype(+T() + +By())> {};

// A swizzle of one element computes in the element's type, so `lo() + hi()` of a `uchar2` wraps.
// As in DPC++, a scalar of a larger type widens it.
template <class L, class R, bool = is_vector<L>> struct single_types {
  using element = element_of<L>;
  using other = decltype(scalar_in(std::declval<R>()));
  using type = typename widened<element, other>::type;
};
template <class L, class R> struct single_types<L, R, false> : single_types<R, L> {};

template <class T>
inline constexpr bool is_single_operand =
    is_number<T> || is_bfloat16<T> || std::is_same_v<T, std::byte> ||
    (is_vector<T> && width<T> == 1);

struct single_operators {
#define SYCL2PTX_OPERATOR(OP, ...)                                                                 \
  template <class L, class R,                                                                      \
            when<is_single_operand<L> && is_single_operand<R> &&                                   \
                 (std::is_base_of_v<single_operators, L> ||                                        \
                  std::is_base_of_v<single_operators, R>)> = 0>                                    \
  friend constexpr auto operator OP(const L &a, const R &b) {                                      \
    using Element = typename single_types<L, R>::element;                                          \
    using T = typename single_types<L, R>::type;                                                   \
    auto result = T(scalar_in(a)) OP T(scalar_in(b));                                              \
    __VA_ARGS__                                                                                    \
  }
#define SYCL2PTX_ARITHMETIC(OP) SYCL2PTX_OPERATOR(OP, return single_swizzle<Element, T>(T(result));)
#define SYCL2PTX_RELATION(OP)                                                                      \
  SYCL2PTX_OPERATOR(OP, using Mask = signed_of<sizeof(Element)>;                                   \
                    return single_swizzle<Mask, Mask>(result ? -1 : 0);)
  // clang-format off
  SYCL2PTX_ARITHMETIC(+) SYCL2PTX_ARITHMETIC(-) SYCL2PTX_ARITHMETIC(*) SYCL2PTX_ARITHMETIC(/)
  SYCL2PTX_ARITHMETIC(%) SYCL2PTX_ARITHMETIC(&) SYCL2PTX_ARITHMETIC(|) SYCL2PTX_ARITHMETIC(^)
  SYCL2PTX_ARITHMETIC(<<) SYCL2PTX_ARITHMETIC(>>) SYCL2PTX_RELATION(&&) SYCL2PTX_RELATION(||)
  SYCL2PTX_RELATION(==) SYCL2PTX_RELATION(!=) SYCL2PTX_RELATION(<) SYCL2PTX_RELATION(>)
  SYCL2PTX_RELATION(<=) SYCL2PTX_RELATION(>=)
#undef SYCL2PTX_RELATION
#undef SYCL2PTX_ARITHMETIC
#undef SYCL2PTX_OPERATOR
};
// clang-format on

// `Held` is a reference to the element, or a value that came of it.
template <class T, class Held>
class single_swizzle : public any_swizzle<single_swizzle<T, Held>, vec<T, 1>>,
                       public single_operators {
  using Value = vec<T, 1>;
  using Scalar = std::decay_t<Held>;
  Held held;

public:
  explicit constexpr single_swizzle(Held element) : held(element) {}
  single_swizzle(const single_swizzle &) = default;
  constexpr operator Scalar() const { return held; }
  constexpr operator Value() const { return Value(T(held)); }
  // The second step of a conversion from `half`, which is a class only on the host.
  template <class U, when<std::is_same_v<Scalar, half> && std::is_arithmetic_v<U>> = 0>
  constexpr operator U() const {
    return U(held);
  }

  const single_swizzle &operator=(const single_swizzle &from) const { return *this = from.held; }
  template <class A> const single_swizzle &operator=(const A &from) const {
    held = T(scalar_in(from));
    return *this;
  }

  constexpr auto operator+() const { return Value(T(held)); }
  constexpr auto operator-() const { return -Value(T(held)); }
  constexpr auto operator~() const { return ~Value(T(held)); }
  constexpr auto operator!() const { return !Value(T(held)); }

  constexpr auto &operator[](size_t) const { return held; }
  template <int... J> constexpr auto swizzle() const {
    static_assert(((J == 0) && ...), "this swizzle has no such element");
    if constexpr (sizeof...(J) == 1)
      return *this;
    else
      return vec<T, sizeof...(J)>(T(held));
  }
};

} // namespace sycl::detail
