// A swizzle of one element, such as `lo()` of a `uchar2`. It converts to a scalar, but computes in
// the element's type: `lo() + hi()` wraps. As in DPC++, a scalar of a larger type widens it.

namespace sycl {

template <class T> inline constexpr bool __is_single_operand =
    __number<T> || __brain_float<T> || __is_same(T, std::byte) ||
    (__is_vector<T> && __width<T> == 1);

template <class T> constexpr auto __scalar_in(const T& operand) {
  if constexpr (__is_vector<T>) return operand[0];
  else return operand;
}

template <class T, class By, bool = (sizeof(By) > sizeof(T))> struct __promoted_by { using type = T; };
template <class T, class By> struct __promoted_by<T, By, true> { using type = decltype(T() + By()); };

// The element's type, and the type to compute in.
template <class L, class R, bool = __is_vector<L>> struct __single_types {
  using element = typename L::value_type;
  using other = decltype(__scalar_in(std::declval<R>()));
  using type = typename __promoted_by<element, other>::type;
};
template <class L, class R> struct __single_types<L, R, false> : __single_types<R, L> {};

struct __single_operators {
#define OPERANDS \
  template <class L, class R> requires (__is_single_operand<L> && __is_single_operand<R>) \
  friend constexpr auto operator
#define COMPUTED(OP) \
    using Types = __single_types<L, R>; \
    using T = typename Types::type; \
    auto result = T(__scalar_in(a)) OP T(__scalar_in(b));
#define ARITHMETIC(OP) OPERANDS OP(const L& a, const R& b) { COMPUTED(OP) \
    return __single_swizzle<typename Types::element, T>(T(result)); \
  }
#define RELATION(OP) OPERANDS OP(const L& a, const R& b) { COMPUTED(OP) \
    using Mask = __signed_of<sizeof(typename Types::element)>; \
    return __single_swizzle<Mask, Mask>(-result); \
  }
  ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/) ARITHMETIC(%)
  ARITHMETIC(&) ARITHMETIC(|) ARITHMETIC(^) ARITHMETIC(<<) ARITHMETIC(>>)
  RELATION(==) RELATION(!=) RELATION(<) RELATION(>) RELATION(<=) RELATION(>=)
  RELATION(&&) RELATION(||)
};

// `Held` is a reference to the element, or a value that came of it.
template <class T, class Held> class __single_swizzle : public __single_operators {
  using Value = vec<T, 1>;
  Held held;

public:
  using element_type = T;
  using value_type = T;
  using __has_lanes = void;
  using __vector = Value;
  using __mask = vec<__signed_of<sizeof(T)>, 1>;
  template <class U> using __with = vec<U, 1>;
  static constexpr int __count = 1, __true = -1;

  explicit constexpr __single_swizzle(Held element) : held(element) {}
  __single_swizzle(const __single_swizzle&) = default;
  constexpr operator std::remove_cvref_t<Held>() const { return held; }
  constexpr operator Value() const { return Value(T(held)); }

  static constexpr size_t size() noexcept { return 1; }
  static constexpr size_t byte_size() noexcept { return sizeof(T); }
  static constexpr size_t get_count() { return size(); }
  static constexpr size_t get_size() { return byte_size(); }

#define SELF const __single_swizzle&
  SELF operator=(SELF from) const { return held = from.held, *this; }
  template <class A> SELF operator=(const A& from) const { return held = from, *this; }
#define COMPOUND(OP) \
  template <class A> SELF operator OP##=(const A& operand) const { \
    return held OP##= T(operand), *this; \
  }
  COMPOUND(+) COMPOUND(-) COMPOUND(*) COMPOUND(/) COMPOUND(%)
  COMPOUND(&) COMPOUND(|) COMPOUND(^) COMPOUND(<<) COMPOUND(>>)
  SELF operator++() const { return *this += 1; }
  SELF operator--() const { return *this -= 1; }
  Value operator++(int) const { return held++; }
  Value operator--(int) const { return held--; }
#define UNARY(OP) auto operator OP() const { return OP Value(T(held)); }
  UNARY(+) UNARY(-) UNARY(~) UNARY(!)

  constexpr auto& operator[](size_t) const { return held; }
  template <int J> constexpr auto& __named() const {
    static_assert(J == 0, "this swizzle has no such element");
    return held;
  }
  template <int... J> constexpr auto swizzle() const {
    static_assert(((J == 0) && ...), "this swizzle has no such element");
    if constexpr (sizeof...(J) == 1) return *this;
    else return vec<T, sizeof...(J)>(T(held));
  }

  template <class U, rounding_mode Mode = rounding_mode::automatic> auto convert() const {
    return Value(T(held)).template convert<U, Mode>();
  }
  template <class Vector> Vector as() const { return Value(T(held)).template as<Vector>(); }
  template <class Pointer> void load(size_t offset, Pointer from) const { held = from[offset]; }
  template <class Pointer> void store(size_t offset, Pointer to) const { to[offset] = held; }
};

}
