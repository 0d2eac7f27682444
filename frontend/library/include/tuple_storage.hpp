// A tuple's elements, laid out as by libstdc++, since tuples come from the host: the later ones
// first, and an empty one in no room of its own.

namespace std {

template <class T> inline constexpr bool __takes_no_room = __is_empty(T) && !__is_final(T);
template <class T, class... Rest> inline constexpr bool __takes_no_room<tuple<T, Rest...>> = false;

struct __from_values {};

template <size_t I, class T, bool = __takes_no_room<T>> struct __tuple_element {
  T element;

  constexpr __tuple_element() : element() {}
  template <class U>
  constexpr __tuple_element(__from_values, U&& value) : element(static_cast<U&&>(value)) {}
  constexpr T& __value() { return element; }
  constexpr const T& __value() const { return element; }
};

template <size_t I, class T> struct __tuple_element<I, T, true> : private T {
  constexpr __tuple_element() : T() {}
  template <class U>
  constexpr __tuple_element(__from_values, U&& value) : T(static_cast<U&&>(value)) {}
  constexpr T& __value() { return *this; }
  constexpr const T& __value() const { return *this; }
};

template <size_t I, class... T> struct __tuple_storage {
  constexpr __tuple_storage() {}
  constexpr __tuple_storage(__from_values) {}
};

template <size_t I, class Last> struct __tuple_storage<I, Last> : __tuple_element<I, Last> {
  using __head = std::__tuple_element<I, Last>;

  constexpr __tuple_storage() {}
  template <class U> constexpr __tuple_storage(__from_values from, U&& value)
      : __head(from, static_cast<U&&>(value)) {}
};

template <size_t I, class Head, class Next, class... Tail>
struct __tuple_storage<I, Head, Next, Tail...>
    : __tuple_storage<I + 1, Next, Tail...>, __tuple_element<I, Head> {
  using __tail = std::__tuple_storage<I + 1, Next, Tail...>;
  using __head = std::__tuple_element<I, Head>;

  constexpr __tuple_storage() {}
  template <class H, class... U>
  constexpr __tuple_storage(__from_values from, H&& head, U&&... tail)
      : __tail(from, static_cast<U&&>(tail)...), __head(from, static_cast<H&&>(head)) {}
};

template <size_t I, class... T> struct __nth {
  static_assert(I != I, "this tuple has no such element");
};
template <size_t I, class Head, class... Tail>
struct __nth<I, Head, Tail...> : __nth<I - 1, Tail...> {};
template <class Head, class... Tail> struct __nth<0, Head, Tail...> { using type = Head; };

}
