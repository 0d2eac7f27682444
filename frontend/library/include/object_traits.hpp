// The traits that ask how objects are made: whether trivially, and whether without throwing.

#define UNARY(NAME, ...) \
  template <class T> inline constexpr bool NAME##_v = __VA_ARGS__; \
  template <class T> struct NAME : bool_constant<NAME##_v<T>> {};
#define VARIADIC(NAME, ...) \
  template <class T, class... A> inline constexpr bool NAME##_v = __VA_ARGS__; \
  template <class T, class... A> struct NAME : bool_constant<NAME##_v<T, A...>> {};

namespace std {

UNARY(is_polymorphic, __is_polymorphic(T))
UNARY(is_abstract, __is_abstract(T))
UNARY(is_aggregate, __is_aggregate(T))
UNARY(is_trivially_destructible, is_destructible_v<T> && __has_trivial_destructor(T))
UNARY(is_trivially_default_constructible, __is_constructible(T) && __has_trivial_constructor(T) &&
                                          __has_trivial_destructor(T))
UNARY(is_trivial, __is_trivially_copyable(T) && __has_trivial_constructor(T))

// `declval` would count as a call.
#define ANY(T) static_cast<T&&>(*(remove_reference_t<T>*)nullptr)
template <class T, class... A> inline constexpr bool __made_trivially =
    requires { requires !__runs_code(T(ANY(A)...)); };
template <class T> inline constexpr bool __made_trivially<T> = __has_trivial_constructor(T);
VARIADIC(is_trivially_constructible,
         __is_constructible(T, A...) && __made_trivially<T, A...> && __has_trivial_destructor(T))
UNARY(is_trivially_copy_constructible, is_trivially_constructible_v<T, const T&>)
UNARY(is_trivially_move_constructible, is_trivially_constructible_v<T, T&&>)
template <class A, class B> inline constexpr bool is_trivially_assignable_v =
    is_assignable_v<A, B> && requires { requires !__runs_code(ANY(A) = ANY(B)); };
template <class A, class B>
struct is_trivially_assignable : bool_constant<is_trivially_assignable_v<A, B>> {};
UNARY(is_trivially_copy_assignable, is_trivially_assignable_v<T&, const T&>)
UNARY(is_trivially_move_assignable, is_trivially_assignable_v<T&, T&&>)

VARIADIC(is_nothrow_constructible, __is_nothrow_constructible(T, A...))
UNARY(is_nothrow_default_constructible, __is_nothrow_constructible(T))
UNARY(is_nothrow_copy_constructible, __is_nothrow_constructible(T, const T&))
UNARY(is_nothrow_move_constructible, __is_nothrow_constructible(T, T&&))
VARIADIC(is_nothrow_convertible, __is_nothrow_convertible(T, A...))
template <class A, class B>
inline constexpr bool is_nothrow_assignable_v = requires {
  { declval<A>() = declval<B>() } noexcept;
};
template <class A, class B>
struct is_nothrow_assignable : bool_constant<is_nothrow_assignable_v<A, B>> {};
UNARY(is_nothrow_copy_assignable, is_nothrow_assignable_v<T&, const T&>)
UNARY(is_nothrow_move_assignable, is_nothrow_assignable_v<T&, T&&>)
template <class T>
inline constexpr bool __destroyed_quietly = requires(T& object) { { object.~T() } noexcept; };
UNARY(is_nothrow_destructible, is_reference_v<T> || __destroyed_quietly<remove_all_extents_t<T>>)
UNARY(is_nothrow_swappable, requires(T& a, T& b) { { swap(a, b) } noexcept; })

template <class T> constexpr
__either<!is_nothrow_move_constructible_v<T> && is_copy_constructible_v<T>, const T&, T&&>
move_if_noexcept(T& value) noexcept {
  return static_cast<T&&>(value);
}

}
