namespace std {

template <class A, class B> struct pair {
  A first;
  B second;

  using first_type = A;
  using second_type = B;

  constexpr pair() : first(), second() {}
  constexpr pair(const A& a, const B& b) : first(a), second(b) {}
  template <class C, class D>
  constexpr pair(const pair<C, D>& other) : first(other.first), second(other.second) {}

  friend constexpr bool operator==(const pair& a, const pair& b) {
    return a.first == b.first && a.second == b.second;
  }
  friend constexpr bool operator<(const pair& a, const pair& b) {
    return a.first < b.first || (!(b.first < a.first) && a.second < b.second);
  }
  friend constexpr bool operator!=(const pair& a, const pair& b) { return !(a == b); }
  friend constexpr bool operator>(const pair& a, const pair& b) { return b < a; }
  friend constexpr bool operator<=(const pair& a, const pair& b) { return !(b < a); }
  friend constexpr bool operator>=(const pair& a, const pair& b) { return !(a < b); }
};
template <class A, class B> pair(A, B) -> pair<A, B>;

template <class A, class B> constexpr pair<A, B> make_pair(A a, B b) { return pair<A, B>(a, b); }

#define GET(...) \
  template <size_t I, class A, class B> constexpr auto& get(__VA_ARGS__ p) { \
    static_assert(I < 2, "a pair has two elements"); \
    if constexpr (I == 0) return p.first; \
    else return p.second; \
  }
GET(pair<A, B>&) GET(const pair<A, B>&) GET(pair<A, B>&&)

}
