// <iterator>, as far as arrays and containers need it.

namespace std {

template <class T, size_t N> constexpr T* begin(T (&array)[N]) { return array; }
template <class T, size_t N> constexpr T* end(T (&array)[N]) { return array + N; }
template <class T, size_t N> constexpr T* data(T (&array)[N]) { return array; }
template <class T, size_t N> constexpr size_t size(const T (&)[N]) { return N; }

#define OF_CONTAINER(NAME) \
  template <class C> constexpr auto NAME(C& container) -> decltype(container.NAME()) { \
    return container.NAME(); \
  } \
  template <class C> constexpr auto NAME(const C& container) -> decltype(container.NAME()) { \
    return container.NAME(); \
  }
OF_CONTAINER(begin) OF_CONTAINER(end) OF_CONTAINER(data) OF_CONTAINER(size)

template <class It> constexpr auto distance(It first, It last) -> decltype(last - first) {
  return last - first;
}
template <class It> constexpr auto next(It at, ptrdiff_t n = 1) -> decltype(It(at + n)) {
  return at + n;
}
template <class It> constexpr auto prev(It at, ptrdiff_t n = 1) -> decltype(It(at - n)) {
  return at - n;
}

template <class It> struct iterator_traits {
  using value_type = typename It::value_type;
  using difference_type = typename It::difference_type;
  using pointer = typename It::pointer;
  using reference = typename It::reference;
};
template <class T> struct iterator_traits<T*> {
  using value_type = remove_cv_t<T>;
  using difference_type = ptrdiff_t;
  using pointer = T*;
  using reference = T&;
};

template <class It> class reverse_iterator : public iterator_traits<It> {
  It after;
  using self = reverse_iterator;

public:
  using iterator_type = It;

  constexpr reverse_iterator() : after() {}
  explicit constexpr reverse_iterator(It position) : after(position) {}
  template <class Other> requires (__is_convertible(Other, It))
  constexpr reverse_iterator(const reverse_iterator<Other>& other) : after(other.base()) {}

  constexpr It base() const { return after; }
  constexpr decltype(auto) operator[](ptrdiff_t n) const { return *(after - n - 1); }
  constexpr decltype(auto) operator*() const { return *(after - 1); }
  constexpr It operator->() const { return after - 1; }

  constexpr self& operator+=(ptrdiff_t n) { return after -= n, *this; }
  constexpr self& operator-=(ptrdiff_t n) { return after += n, *this; }
  constexpr self& operator++() { return *this += 1; }
  constexpr self& operator--() { return *this -= 1; }
  constexpr self operator++(int) { return self(after--); }
  constexpr self operator--(int) { return self(after++); }
  friend constexpr self operator+(self at, ptrdiff_t n) { return at += n; }
  friend constexpr self operator+(ptrdiff_t n, self at) { return at += n; }
  friend constexpr self operator-(self at, ptrdiff_t n) { return at -= n; }
  friend constexpr ptrdiff_t operator-(self a, self b) { return b.after - a.after; }
#define RELATION(OP) friend constexpr bool operator OP(self a, self b) { return a - b OP 0; }
  RELATION(==) RELATION(!=) RELATION(<) RELATION(>) RELATION(<=) RELATION(>=)
};

}
