// <compare>: the results of `<=>`. Each holds -1, 0, 1 or, if unordered, 2, as libstdc++'s does.

#define RELATION(NAME, OP, MIRRORED, ...) \
  friend constexpr bool operator OP(NAME a, __zero) noexcept { return __VA_ARGS__; } \
  friend constexpr bool operator MIRRORED(__zero, NAME a) noexcept { return __VA_ARGS__; }
#define ORDERING(NAME) \
  signed char __sign; \
  constexpr explicit NAME(__ordered_as order) noexcept : __sign(order.sign) {} \
  static const NAME less, equivalent, greater; \
  friend constexpr bool operator==(NAME a, NAME b) noexcept { return a.__sign == b.__sign; } \
  friend constexpr bool operator==(NAME a, __zero) noexcept { return a.__sign == 0; } \
  RELATION(NAME, <, >, a.__sign == -1) \
  RELATION(NAME, >, <, a.__sign == 1) \
  RELATION(NAME, <=, >=, a.__sign <= 0) \
  RELATION(NAME, >=, <=, a.__sign == 0 || a.__sign == 1) \
  friend constexpr NAME operator<=>(NAME a, __zero) noexcept { return a; } \
  friend constexpr NAME operator<=>(__zero, NAME a) noexcept { \
    return NAME(__ordered_as{a.__sign == 2 ? 2 : -a.__sign}); \
  }
#define WEAKENS_TO(NAME) \
  constexpr operator NAME() const noexcept { return NAME(__ordered_as{__sign}); }
#define VALUE(NAME, MEMBER, SIGN) inline constexpr NAME NAME::MEMBER{__ordered_as{SIGN}};
#define VALUES(NAME) VALUE(NAME, less, -1) VALUE(NAME, equivalent, 0) VALUE(NAME, greater, 1)

namespace std {

struct __ordered_as { int sign; };
// Only a literal 0 converts to it.
struct __zero { constexpr __zero(__zero*) noexcept {} };

struct partial_ordering {
  ORDERING(partial_ordering)
  static const partial_ordering unordered;
};
struct weak_ordering { ORDERING(weak_ordering) WEAKENS_TO(partial_ordering) };
struct strong_ordering {
  ORDERING(strong_ordering) WEAKENS_TO(partial_ordering) WEAKENS_TO(weak_ordering)
  static const strong_ordering equal;
};
VALUES(partial_ordering) VALUE(partial_ordering, unordered, 2)
VALUES(weak_ordering)
VALUES(strong_ordering) VALUE(strong_ordering, equal, 0)

template <class Ordering> constexpr Ordering __ordering_from(int sign) noexcept {
  return Ordering(__ordered_as{sign});
}
// The built-in `<=>`, once its operands have one type.
template <class T> constexpr auto __three_way(T a, T b) noexcept {
  if constexpr (__floating<T>)
    return __ordering_from<partial_ordering>(a < b ? -1 : a > b ? 1 : a == b ? 0 : 2);
  else return __ordering_from<strong_ordering>(a < b ? -1 : a > b);
}

#define TEST(NAME, OP) constexpr bool NAME(partial_ordering order) noexcept { return order OP 0; }
TEST(is_eq, ==) TEST(is_neq, !=) TEST(is_lt, <) TEST(is_lteq, <=) TEST(is_gt, >) TEST(is_gteq, >=)

template <class... T> struct common_comparison_category {
  using type = __either<
      !((__is_same(T, partial_ordering) || __is_same(T, weak_ordering) ||
         __is_same(T, strong_ordering)) && ...), void,
      __either<(__is_same(T, partial_ordering) || ...), partial_ordering,
               __either<(__is_same(T, weak_ordering) || ...), weak_ordering, strong_ordering>>>;
};
template <class... T>
using common_comparison_category_t = typename common_comparison_category<T...>::type;

template <class A, class B = A> using compare_three_way_result_t =
    decltype(declval<const remove_reference_t<A>&>() <=> declval<const remove_reference_t<B>&>());
template <class A, class B = A> struct compare_three_way_result {};
template <class A, class B> requires requires { typename compare_three_way_result_t<A, B>; }
struct compare_three_way_result<A, B> { using type = compare_three_way_result_t<A, B>; };

template <class T, class Category = partial_ordering>
concept three_way_comparable = requires(const remove_reference_t<T>& a) { a == a; a < a; } &&
    __is_same(common_comparison_category_t<compare_three_way_result_t<T>, Category>, Category);

struct compare_three_way {
  template <class A, class B>
  constexpr auto operator()(A&& a, B&& b) const noexcept(noexcept(a <=> b)) -> decltype(a <=> b) {
    return a <=> b;
  }
};

// How containers order their elements: by `<=>`, or else by `<`.
template <class A, class B> constexpr auto __element_order(const A& a, const B& b) {
  if constexpr (requires { a <=> b; }) return a <=> b;
  else return __ordering_from<weak_ordering>(a < b ? -1 : b < a ? 1 : 0);
}
template <class A, class B>
using __element_order_t = decltype(std::__element_order(declval<A&>(), declval<B&>()));

}
