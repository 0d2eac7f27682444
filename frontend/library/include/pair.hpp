namespace std {

template <class A, class B> struct pair {
  A first;
  B second;

  using first_type = A;
  using second_type = B;

#define MADE_OF(C, D) requires (__is_constructible(A, C) && __is_constructible(B, D))
  constexpr pair() requires (__is_constructible(A) && __is_constructible(B)) : first(), second() {}
  constexpr pair(const A& a, const B& b) MADE_OF(const A&, const B&) : first(a), second(b) {}
  template <class C = A, class D = B> MADE_OF(C, D)
  constexpr pair(C&& a, D&& b) : first(static_cast<C&&>(a)), second(static_cast<D&&>(b)) {}
  template <class C, class D> MADE_OF(const C&, const D&)
  constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}
  template <class C, class D> MADE_OF(C, D)
  constexpr pair(pair<C, D>&& other)
      : first(static_cast<C&&>(other.first)), second(static_cast<D&&>(other.second)) {}
  pair(const pair&) = default;
  pair(pair&&) = default;

// Written out, so that a pair of references assigns through them.
#define ASSIGN(OTHER, C, D) \
  constexpr pair& operator=(OTHER other) \
  requires (is_assignable_v<A&, C> && is_assignable_v<B&, D>) { \
    first = static_cast<C>(other.first); \
    second = static_cast<D>(other.second); \
    return *this; \
  }
#define ANOTHER pair<C, D>
  ASSIGN(const pair&, const A&, const B&)
  ASSIGN(pair&&, A&&, B&&)
  template <class C, class D> ASSIGN(const ANOTHER&, const C&, const D&)
  template <class C, class D> ASSIGN(ANOTHER&&, C&&, D&&)

  constexpr void swap(pair& other) {
    __swap(first, other.first);
    __swap(second, other.second);
  }
  using __swaps_itself = pair;

  template <class C, class D> constexpr bool operator==(const pair<C, D>& other) const {
    return first == other.first && second == other.second;
  }
  template <class C, class D> constexpr __order __compare_with(const pair<C, D>& other) const {
    __order order = std::__compare(first, other.first);
    return order != __equal ? order : std::__compare(second, other.second);
  }
  template <class C, class D> constexpr auto operator<=>(const pair<C, D>& other) const {
    using Order = common_comparison_category_t<__element_order_t<A, C>, __element_order_t<B, D>>;
    Order order = std::__element_order(first, other.first);
    return order != 0 ? order : Order(std::__element_order(second, other.second));
  }
#define RELATION(OP, ...) \
  template <class C, class D> constexpr bool operator OP(const pair<C, D>& other) const { \
    __order order = __compare_with(other); \
    return __VA_ARGS__; \
  }
  RELATION(<, order == __less) RELATION(<=, order == __less || order == __equal)
  RELATION(>, order == __greater) RELATION(>=, order == __greater || order == __equal)
};
template <class A, class B> pair(A, B) -> pair<A, B>;

template <class A, class B> constexpr pair<decay_t<A>, decay_t<B>> make_pair(A&& a, B&& b) {
  return pair<decay_t<A>, decay_t<B>>(static_cast<A&&>(a), static_cast<B&&>(b));
}

#define GET(CONST, REFERENCE) \
  template <size_t I, class A, class B> \
  constexpr CONST __either<I == 0, A, B> REFERENCE get(CONST pair<A, B> REFERENCE p) noexcept { \
    static_assert(I < 2, "a pair has two elements"); \
    if constexpr (I == 0) return static_cast<CONST A REFERENCE>(p.first); \
    else return static_cast<CONST B REFERENCE>(p.second); \
  }
GET(, &) GET(const, &) GET(, &&) GET(const, &&)

}
