namespace std {

template <class T> class initializer_list {
public:
  const T* __data = nullptr;
  size_t __size = 0;

  using value_type = T;
  using size_type = size_t;
  using reference = const T&;
  using const_reference = const T&;
  using iterator = const T*;
  using const_iterator = const T*;
  constexpr size_t size() const { return __size; }
  constexpr const T* begin() const { return __data; }
  constexpr const T* end() const { return __data + __size; }
};

}
