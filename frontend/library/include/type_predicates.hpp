// The type traits that give a value. As in DPC++, `half` is no arithmetic type to them.

#define UNARY(NAME, ...) \
  template <class T> inline constexpr bool NAME##_v = __VA_ARGS__; \
  template <class T> struct NAME : bool_constant<NAME##_v<T>> {};
#define BINARY(NAME, ...) \
  template <class A, class B> inline constexpr bool NAME##_v = __VA_ARGS__; \
  template <class A, class B> struct NAME : bool_constant<NAME##_v<A, B>> {};

namespace std {

template <class T, T Value> struct integral_constant {
  using value_type = T;
  using type = integral_constant;
  static constexpr T value = Value;
  constexpr operator T() const noexcept { return Value; }
  constexpr T operator()() const noexcept { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class T> constexpr bool __holds_negatives() {
  if constexpr (__number<T> && !__is_same(T, _Float16)) return T(-1) < T(0);
  else return __is_same(T, long double);
}

BINARY(is_same, __is_same(A, B))
BINARY(is_base_of, __is_base_of(A, B))
BINARY(is_convertible, __is_convertible(A, B))
UNARY(is_void, __is_same(const volatile T, const volatile void))
UNARY(is_null_pointer, __is_same(remove_cv_t<T>, nullptr_t))
UNARY(is_integral, __integer<remove_cv_t<T>>)
UNARY(is_floating_point, __is_same(remove_cv_t<T>, float) || __is_same(remove_cv_t<T>, double) ||
                         __is_same(remove_cv_t<T>, long double))
UNARY(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)
UNARY(is_fundamental, is_arithmetic_v<T> || is_void_v<T> || is_null_pointer_v<T>)
UNARY(is_signed, __holds_negatives<remove_cv_t<T>>())
UNARY(is_unsigned, is_integral_v<T> && !is_signed_v<T>)
UNARY(is_const, !__is_same(T, remove_const_t<T>))
UNARY(is_volatile, !__is_same(T, remove_volatile_t<T>))
UNARY(is_pointer, !__is_same(remove_cv_t<T>, remove_pointer_t<remove_cv_t<T>>))
UNARY(is_array, !__is_same(T, remove_extent_t<T>))
UNARY(is_reference, !__is_same(T, remove_reference_t<T>))
UNARY(is_class, __is_class(T) || __is_same(remove_cv_t<T>, _Float16))
UNARY(is_union, __is_union(T))
UNARY(is_function, __is_function(T))
UNARY(is_enum, __is_enum(T))
UNARY(is_empty, __is_class(T) && __is_empty(T))
UNARY(is_final, __is_final(T))
template <class T> inline constexpr int __member_kind = 0;
template <class T, class C> inline constexpr int __member_kind<T C::*> = 1 + __is_function(T);
UNARY(is_member_pointer, __member_kind<remove_cv_t<T>> != 0)
UNARY(is_member_object_pointer, __member_kind<remove_cv_t<T>> == 1)
UNARY(is_member_function_pointer, __member_kind<remove_cv_t<T>> == 2)
UNARY(is_scalar, is_arithmetic_v<T> || is_enum_v<T> || is_pointer_v<T> || is_null_pointer_v<T> ||
                 is_member_pointer_v<T>)
UNARY(is_trivially_copyable, __is_trivially_copyable(T))
UNARY(is_default_constructible, __is_constructible(T))
UNARY(is_copy_constructible, __is_constructible(T, const T&))
UNARY(is_move_constructible, __is_constructible(T, T&&))
UNARY(is_lvalue_reference, false)
template <class T> inline constexpr bool is_lvalue_reference_v<T&> = true;
UNARY(is_rvalue_reference, is_reference_v<T> && !is_lvalue_reference_v<T>)
BINARY(is_assignable, requires { declval<A>() = declval<B>(); })
UNARY(is_copy_assignable, requires { declval<T&>() = declval<const T&>(); })
UNARY(is_move_assignable, requires { declval<T&>() = declval<T&&>(); })
template <class T> constexpr bool __swappable() {
  constexpr bool moves = is_move_constructible_v<T> && is_move_assignable_v<T>;
  static_assert(moves || !__is_class(T),
                "is_swappable of a class that cannot be moved is not supported");
  return moves;
}
UNARY(is_swappable, __swappable<remove_all_extents_t<remove_reference_t<T>>>())
template <class T> inline constexpr bool __destructible = requires(T& object) { object.~T(); };
UNARY(is_destructible, is_reference_v<T> || __destructible<remove_all_extents_t<T>>)

template <class T, class... A>
inline constexpr bool is_constructible_v = __is_constructible(T, A...);
template <class T, class... A>
struct is_constructible : bool_constant<is_constructible_v<T, A...>> {};

// Each is its first operand that decides, and looks at no later one.
#define LOGICAL(NAME, NEUTRAL) \
  template <class... B> struct NAME : bool_constant<NEUTRAL> {}; \
  template <class B> struct NAME<B> : B {}; \
  template <class B, class Next, class... Rest> \
  struct NAME<B, Next, Rest...> : __either<bool(B::value) == NEUTRAL, NAME<Next, Rest...>, B> {}; \
  template <class... B> inline constexpr bool NAME##_v = NAME<B...>::value;
LOGICAL(conjunction, true)
LOGICAL(disjunction, false)
UNARY(negation, !bool(T::value))

template <class T, unsigned D = 0> inline constexpr size_t extent_v = 0;
template <class T, size_t N, unsigned D>
inline constexpr size_t extent_v<T[N], D> = D == 0 ? N : extent_v<T, D - 1>;
template <class T, unsigned D>
inline constexpr size_t extent_v<T[], D> = D == 0 ? 0 : extent_v<T, D - 1>;
template <class T, unsigned D = 0> struct extent : integral_constant<size_t, extent_v<T, D>> {};
template <class T> inline constexpr size_t alignment_of_v = alignof(T);
template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};

constexpr bool is_constant_evaluated() { return __builtin_is_constant_evaluated(); }

template <class A, class B> concept same_as = __is_same(A, B);
template <class A, class B> concept convertible_to = __is_convertible(A, B);
template <class T> concept integral = is_integral_v<T>;
template <class T> concept signed_integral = integral<T> && is_signed_v<T>;
template <class T> concept unsigned_integral = integral<T> && is_unsigned_v<T>;
template <class T> concept floating_point = is_floating_point_v<T>;

}
