// `invoke`, and the traits that ask about it.

#define FORWARD(VALUE) static_cast<decltype(VALUE)>(VALUE)
#define RETURNS(...) \
  noexcept(noexcept(__VA_ARGS__)) -> decltype(__VA_ARGS__) { return __VA_ARGS__; }
#define TRAIT(NAME, ...) \
  template <class F, class... A> inline constexpr bool NAME##_v = __VA_ARGS__; \
  template <class F, class... A> struct NAME : bool_constant<NAME##_v<F, A...>> {};
#define INVOKED std::invoke(declval<F>(), declval<A>()...)

namespace std {

template <class C, class O> requires (__is_base_of(C, remove_cvref_t<O>))
constexpr O&& __object_for(O&& object) noexcept { return FORWARD(object); }
template <class C, class O> requires (!__is_base_of(C, remove_cvref_t<O>))
constexpr auto __object_for(O&& pointer) RETURNS(*FORWARD(pointer))

template <class F, class... A>
constexpr auto invoke(F&& function, A&&... arguments)
    RETURNS(FORWARD(function)(FORWARD(arguments)...))
template <class T, class C, class O> requires (!__is_function(T))
constexpr auto invoke(T C::*field, O&& object) RETURNS(std::__object_for<C>(FORWARD(object)).*field)
template <class T, class C, class O, class... A> requires (__is_function(T))
constexpr auto invoke(T C::*function, O&& object, A&&... arguments)
    RETURNS((std::__object_for<C>(FORWARD(object)).*function)(FORWARD(arguments)...))

template <class F, class... A> using invoke_result_t = decltype(INVOKED);
template <class F, class... A> struct invoke_result {};
template <class F, class... A> requires requires { INVOKED; }
struct invoke_result<F, A...> { using type = invoke_result_t<F, A...>; };

TRAIT(is_invocable, requires { INVOKED; })
TRAIT(is_nothrow_invocable, requires { { INVOKED } noexcept; })
template <class R, class F, class... A> inline constexpr bool is_invocable_r_v =
    requires { requires is_void_v<R> || __is_convertible(invoke_result_t<F, A...>, R); INVOKED; };
template <class R, class F, class... A>
struct is_invocable_r : bool_constant<is_invocable_r_v<R, F, A...>> {};
template <class F, class... A> concept invocable = is_invocable_v<F, A...>;

}
