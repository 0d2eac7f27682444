namespace std {

template <class T> class initializer_list {
public:
  const T* __data;
  size_t __size;

  using value_type = T;
  constexpr size_t size() const { return __size; }
  constexpr const T* begin() const { return __data; }
  constexpr const T* end() const { return __data + __size; }
};

}
