namespace std {

struct __no_elements {};

template <class T, size_t N> struct array {
  __either<N == 0, __no_elements, T[N + (N == 0)]> __elements;

  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using const_iterator = const T*;
  using reverse_iterator = std::reverse_iterator<T*>;
  using const_reverse_iterator = std::reverse_iterator<const T*>;

#define ACCESS(CONST) \
  constexpr CONST T* data() CONST noexcept { \
    if constexpr (N == 0) return nullptr; \
    else return __elements; \
  } \
  constexpr CONST T& operator[](size_t i) CONST noexcept { \
    if constexpr (N == 0) return data()[i]; \
    else return __elements[i]; \
  } \
  constexpr CONST T& at(size_t i) CONST { \
    if (i >= N) __intrinsic<void>("trap"); \
    return (*this)[i]; \
  } \
  constexpr CONST T& front() CONST noexcept { return (*this)[0]; } \
  constexpr CONST T& back() CONST noexcept { return (*this)[N - 1]; } \
  constexpr CONST T* begin() CONST noexcept { return data(); } \
  constexpr CONST T* end() CONST noexcept { return data() + N; } \
  constexpr auto rbegin() CONST noexcept { return std::reverse_iterator<CONST T*>(end()); } \
  constexpr auto rend() CONST noexcept { return std::reverse_iterator<CONST T*>(begin()); }
  ACCESS() ACCESS(const)

  constexpr const T* cbegin() const noexcept { return begin(); }
  constexpr const T* cend() const noexcept { return end(); }
  constexpr auto crbegin() const noexcept { return rbegin(); }
  constexpr auto crend() const noexcept { return rend(); }
  static constexpr size_t size() noexcept { return N; }
  static constexpr size_t max_size() noexcept { return N; }
  static constexpr bool empty() noexcept { return N == 0; }
  constexpr void fill(const T& value) {
    for (size_t i = 0; i < N; ++i) (*this)[i] = value;
  }
  constexpr void swap(array& other) {
    for (size_t i = 0; i < N; ++i) std::__swap((*this)[i], other[i]);
  }
  using __swaps_itself = array;

  template <class = void> friend constexpr bool operator==(const array& a, const array& b) {
    for (size_t i = 0; i < N; ++i)
      if (!(a[i] == b[i])) return false;
    return true;
  }
  constexpr __order __compare_with(const array& other) const {
    for (size_t i = 0; i < N; ++i)
      if (__order order = std::__compare((*this)[i], other[i]); order != __equal) return order;
    return __equal;
  }
  template <class = void> friend constexpr auto operator<=>(const array& a, const array& b) {
    for (size_t i = 0; i < N; ++i)
      if (auto order = std::__element_order(a[i], b[i]); order != 0) return order;
    return __element_order_t<T, T>::equivalent;
  }
#define RELATION(OP, ...) \
  template <class = void> friend constexpr bool operator OP(const array& a, const array& b) { \
    __order order = a.__compare_with(b); \
    return __VA_ARGS__; \
  }
  RELATION(<, order == __less) RELATION(<=, order == __less || order == __equal)
  RELATION(>, order == __greater) RELATION(>=, order == __greater || order == __equal)
};
template <class T, class... Rest> array(T, Rest...) -> array<T, sizeof...(Rest) + 1>;

#define GET(CONST, REFERENCE) \
  template <size_t I, class T, size_t N> \
  constexpr CONST T REFERENCE get(CONST array<T, N> REFERENCE a) noexcept { \
    static_assert(I < N, "this array has no such element"); \
    return static_cast<CONST T REFERENCE>(a.__elements[I]); \
  }
GET(, &) GET(const, &) GET(, &&) GET(const, &&)

}
