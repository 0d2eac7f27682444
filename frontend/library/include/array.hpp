namespace std {

template <class T, size_t N> struct array {
  T __elements[N == 0 ? 1 : N];

  using value_type = T;
  using size_type = size_t;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using const_iterator = const T*;

#define ACCESS(CONST) \
  constexpr CONST T& operator[](size_t i) CONST { return __elements[i]; } \
  constexpr CONST T& at(size_t i) CONST { \
    if (i >= N) __intrinsic<void>("trap"); \
    return __elements[i]; \
  } \
  constexpr CONST T& front() CONST { return __elements[0]; } \
  constexpr CONST T& back() CONST { return __elements[N - 1]; } \
  constexpr CONST T* data() CONST { return __elements; } \
  constexpr CONST T* begin() CONST { return __elements; } \
  constexpr CONST T* end() CONST { return __elements + N; }
  ACCESS() ACCESS(const)

  constexpr const T* cbegin() const { return begin(); }
  constexpr const T* cend() const { return end(); }
  static constexpr size_t size() { return N; }
  static constexpr bool empty() { return N == 0; }
  constexpr void fill(const T& value) {
    for (size_t i = 0; i < N; ++i) __elements[i] = value;
  }

  friend constexpr bool operator==(const array& a, const array& b) {
    for (size_t i = 0; i < N; ++i)
      if (!(a[i] == b[i])) return false;
    return true;
  }
  friend constexpr bool operator!=(const array& a, const array& b) { return !(a == b); }
};
template <class T, class... Rest> array(T, Rest...) -> array<T, sizeof...(Rest) + 1>;

template <size_t I, class T, size_t N> constexpr T& get(array<T, N>& a) { return a.__elements[I]; }
template <size_t I, class T, size_t N> constexpr T& get(array<T, N>&& a) { return a.__elements[I]; }
template <size_t I, class T, size_t N> constexpr const T& get(const array<T, N>& a) {
  return a.__elements[I];
}

}
