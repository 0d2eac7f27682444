namespace std {

template <class... T> class tuple;

template <> class tuple<> {
public:
  template <class Other> constexpr void __assign(const Other&) {}
  constexpr bool __equals(const tuple&) const { return true; }
  constexpr bool __less(const tuple&) const { return false; }
};

// The later elements come first in memory, as in libstdc++.
template <class Head, class... Tail> class tuple<Head, Tail...> : public tuple<Tail...> {
  using tail = tuple<Tail...>;
  Head head;

public:
  constexpr tuple() : tail(), head() {}
  constexpr tuple(const Head& first, const Tail&... rest) : tail(rest...), head(first) {}
  template <class H, class... U> requires (sizeof...(U) == sizeof...(Tail))
  constexpr tuple(const tuple<H, U...>& other)
      : tail(other.__tail()), head(other.template __get<0>()) {}
  tuple(const tuple&) = default;

  constexpr const tail& __tail() const { return *this; }
  template <size_t I> constexpr auto& __get() {
    if constexpr (I == 0) return head;
    else return tail::template __get<I - 1>();
  }
  template <size_t I> constexpr auto& __get() const {
    if constexpr (I == 0) return head;
    else return tail::template __get<I - 1>();
  }

  template <class Other> constexpr void __assign(const Other& other) {
    head = other.template __get<0>();
    tail::__assign(other.__tail());
  }
  constexpr tuple& operator=(const tuple& other) { __assign(other); return *this; }
  template <class... U> requires (sizeof...(U) == sizeof...(Tail) + 1)
  constexpr tuple& operator=(const tuple<U...>& other) { __assign(other); return *this; }
  template <class A, class B> constexpr tuple& operator=(const pair<A, B>& other) {
    return *this = tuple<A, B>(other.first, other.second);
  }

  constexpr bool __equals(const tuple& other) const {
    return head == other.head && tail::__equals(other);
  }
  constexpr bool __less(const tuple& other) const {
    return head < other.head || (!(other.head < head) && tail::__less(other));
  }
  constexpr bool operator==(const tuple& other) const { return __equals(other); }
  constexpr bool operator!=(const tuple& other) const { return !__equals(other); }
  constexpr bool operator<(const tuple& other) const { return __less(other); }
  constexpr bool operator>(const tuple& other) const { return other.__less(*this); }
};
template <class... T> tuple(T...) -> tuple<T...>;

template <size_t I, class... T> constexpr auto& get(tuple<T...>& t) {
  return t.template __get<I>();
}
template <size_t I, class... T> constexpr auto& get(tuple<T...>&& t) {
  return t.template __get<I>();
}
template <size_t I, class... T> constexpr auto& get(const tuple<T...>& t) {
  return t.template __get<I>();
}

template <class... T> constexpr tuple<T...> make_tuple(T... values) {
  return tuple<T...>(values...);
}
template <class... T> constexpr tuple<T&...> tie(T&... variables) {
  return tuple<T&...>(variables...);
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

template <size_t I, class T> struct tuple_element {
  using type = remove_reference_t<decltype(get<I>(declval<T&>()))>;
};
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;

template <class F, class Tuple, size_t... I>
constexpr decltype(auto) __apply(F& function, Tuple& arguments, index_sequence<I...>) {
  return function(get<I>(arguments)...);
}
template <class F, class Tuple> constexpr decltype(auto) apply(F&& function, Tuple&& arguments) {
  return __apply(function, arguments,
      make_index_sequence<tuple_size_v<remove_reference_t<Tuple>>>());
}

}
