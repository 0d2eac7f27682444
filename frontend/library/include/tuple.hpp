// `get<I>` of `other`, as an rvalue if that is one.
#define PART(I) std::get<I>(static_cast<Other&&>(other))

namespace std {

// Whether there is one `U` for each `T`, and each such two pass the test.
#define FOR_EACH_ELEMENT(NAME, ...) \
  template <class Tuple, class... U> inline constexpr bool NAME = false; \
  template <class... T, class... U> requires (sizeof...(T) == sizeof...(U)) \
  inline constexpr bool NAME<tuple<T...>, U...> = (__VA_ARGS__ && ...);
FOR_EACH_ELEMENT(__made_of, __is_constructible(T, U))
FOR_EACH_ELEMENT(__assignable_from, is_assignable_v<T&, U>)

template <class... T> class tuple : public __tuple_storage<0, T...> {
  using __storage = std::__tuple_storage<0, T...>;
  using __indices = make_index_sequence<sizeof...(T)>;

  template <class Other, size_t... I>
  constexpr tuple(__from_values from, Other&& other, index_sequence<I...>)
      : __storage(from, PART(I)...) {}
  template <class Other, size_t... I>
  constexpr tuple& __assign(Other&& other, index_sequence<I...>) {
    ((void)(std::get<I>(*this) = PART(I)), ...);
    return *this;
  }
  template <size_t... I> constexpr void __swap_with(tuple& other, index_sequence<I...>) {
    (std::__swap(std::get<I>(*this), std::get<I>(other)), ...);
  }
  template <class Other, size_t... I>
  constexpr bool __equals(const Other& other, index_sequence<I...>) const {
    return (bool(std::get<I>(*this) == std::get<I>(other)) && ...);
  }

public:
  constexpr tuple() requires (__is_constructible(T) && ...) {}
  template <class = void> requires (sizeof...(T) > 0 && __made_of<tuple<T...>, const T&...>)
  constexpr tuple(const T&... values) : __storage(__from_values(), values...) {}
  template <class... U>
  requires (!(__is_same(remove_cvref_t<U>, tuple<T...>) && ...) || sizeof...(U) > 1) &&
           __made_of<tuple<T...>, U...>
  constexpr tuple(U&&... values) : __storage(__from_values(), static_cast<U&&>(values)...) {}
  tuple(const tuple&) = default;
  tuple(tuple&&) = default;

  constexpr tuple& operator=(const tuple& other) requires (is_assignable_v<T&, const T&> && ...) {
    return __assign(other, __indices());
  }
  constexpr tuple& operator=(tuple&& other) requires (is_assignable_v<T&, T> && ...) {
    return __assign(std::move(other), __indices());
  }

// A single element that can be made of a whole tuple is not made of that tuple's element.
#define FROM(HEAD, WHOLE, ...) \
  template <HEAD> \
  requires (!__made_of<tuple<T...>, WHOLE> && __made_of<tuple<T...>, __VA_ARGS__>) \
  constexpr tuple(WHOLE other) : tuple(__from_values(), static_cast<WHOLE>(other), __indices()) {} \
  template <HEAD> requires (__assignable_from<tuple<T...>, __VA_ARGS__>) \
  constexpr tuple& operator=(WHOLE other) { \
    return __assign(static_cast<WHOLE>(other), __indices()); \
  }
#define TWO class A, class B
#define PAIR pair<A, B>
  FROM(class... U, const tuple<U...>&, const U&...)
  FROM(class... U, tuple<U...>&&, U...)
  FROM(TWO, const PAIR&, const A&, const B&)
  FROM(TWO, PAIR&&, A, B)

  constexpr void swap(tuple& other) { __swap_with(other, __indices()); }
  using __swaps_itself = tuple;

#define OF_ONE_SIZE template <class... U> requires (sizeof...(U) == sizeof...(T))
  OF_ONE_SIZE constexpr bool operator==(const tuple<U...>& other) const {
    return __equals(other, __indices());
  }
  template <size_t I = 0, class... U>
  constexpr __order __compare_with(const tuple<U...>& other) const {
    if constexpr (I == sizeof...(T)) return __equal;
    else {
      __order order = std::__compare(std::get<I>(*this), std::get<I>(other));
      return order != __equal ? order : __compare_with<I + 1>(other);
    }
  }
  template <class Order, class Other, size_t... I>
  constexpr Order __order_with(const Other& other, index_sequence<I...>) const {
    Order order = Order::equivalent;
    (((order = std::__element_order(std::get<I>(*this), std::get<I>(other))) == 0) && ...);
    return order;
  }
  OF_ONE_SIZE constexpr auto operator<=>(const tuple<U...>& other) const {
    using Order = common_comparison_category_t<__element_order_t<T, U>...>;
    return __order_with<Order>(other, __indices());
  }
#define RELATION(OP, ...) \
  OF_ONE_SIZE constexpr bool operator OP(const tuple<U...>& other) const { \
    __order order = __compare_with(other); \
    return __VA_ARGS__; \
  }
  RELATION(<, order == __less) RELATION(<=, order == __less || order == __equal)
  RELATION(>, order == __greater) RELATION(>=, order == __greater || order == __equal)
};
template <class... T> tuple(T...) -> tuple<T...>;
template <class A, class B> tuple(pair<A, B>) -> tuple<A, B>;

template <class Wanted, class... T> constexpr size_t __index_of() {
  static_assert((__is_same(Wanted, T) + ... + 0) == 1, "the type must occur once in this tuple");
  size_t index = 0;
  ((__is_same(Wanted, T) || (++index, false)) || ...);
  return index;
}

#define GET(CONST, REFERENCE) \
  template <size_t I, class... T> \
  constexpr CONST typename __nth<I, T...>::type REFERENCE get( \
      CONST tuple<T...> REFERENCE t) noexcept { \
    using Element = typename __nth<I, T...>::type; \
    return static_cast<CONST Element REFERENCE>( \
        static_cast<CONST __tuple_element<I, Element>&>(t).__value()); \
  } \
  template <class Element, class... T> \
  constexpr CONST Element REFERENCE get(CONST tuple<T...> REFERENCE t) noexcept { \
    return std::get<__index_of<Element, T...>()>(static_cast<CONST tuple<T...> REFERENCE>(t)); \
  }
GET(, &) GET(const, &) GET(, &&) GET(const, &&)

}
