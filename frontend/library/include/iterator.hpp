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

}
