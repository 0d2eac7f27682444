// What makes tuples, and what works on a `tuple`, a `pair` and an `array` alike.

#define FORWARD(VALUE) static_cast<decltype(VALUE)>(VALUE)
#define INDICES(TUPLE) make_index_sequence<tuple_size_v<remove_reference_t<TUPLE>>>()

namespace std {

template <class... T> constexpr tuple<decay_t<T>...> make_tuple(T&&... values) {
  return tuple<decay_t<T>...>(FORWARD(values)...);
}
template <class... T> constexpr tuple<T&...> tie(T&... variables) {
  return tuple<T&...>(variables...);
}
template <class... T> constexpr tuple<T&&...> forward_as_tuple(T&&... values) {
  return tuple<T&&...>(FORWARD(values)...);
}

struct __ignored {
  template <class T> constexpr const __ignored& operator=(const T&) const { return *this; }
};
inline constexpr __ignored ignore{};

template <class T> struct tuple_size;
template <class T> struct tuple_size<const T> : tuple_size<T> {};
template <class... T> struct tuple_size<tuple<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <class T, size_t N> struct tuple_size<array<T, N>> : integral_constant<size_t, N> {};
template <class T> inline constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t I, class T> struct tuple_element;
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;
template <size_t I, class T> struct tuple_element<I, const T> {
  using type = const tuple_element_t<I, T>;
};
template <size_t I, class... T> struct tuple_element<I, tuple<T...>> : __nth<I, T...> {};
template <size_t I, class A, class B> struct tuple_element<I, pair<A, B>> : __nth<I, A, B> {};
template <size_t I, class T, size_t N> struct tuple_element<I, array<T, N>> { using type = T; };

template <class F, class Tuple, size_t... I>
constexpr decltype(auto) __apply(F&& function, Tuple&& arguments, index_sequence<I...>) {
  return FORWARD(function)(std::get<I>(FORWARD(arguments))...);
}
template <class F, class Tuple> constexpr decltype(auto) apply(F&& function, Tuple&& arguments) {
  return std::__apply(FORWARD(function), FORWARD(arguments), INDICES(Tuple));
}

template <class T, class Tuple, size_t... I>
constexpr T __make_from(Tuple&& arguments, index_sequence<I...>) {
  return T(std::get<I>(FORWARD(arguments))...);
}
template <class T, class Tuple> constexpr T make_from_tuple(Tuple&& arguments) {
  return std::__make_from<T>(FORWARD(arguments), INDICES(Tuple));
}

}
