namespace sycl {

// The launch fills this in. Subscripts count from `__offset`; `__pointer` is the buffer's start.
template <class T, int D> class __buffer_view {
public:
  T* __pointer;
  size_t __range[D];
  size_t __buffer_range[D];
  size_t __offset[D];

  T* __data() const { return __pointer; }

  decltype(auto) operator[](size_t i) const {
    size_t first = __offset[0] + i;
    if constexpr (D == 1) return __pointer[first];
    else if constexpr (D == 2) return __pointer + (first * __buffer_range[1] + __offset[1]);
    else {
      size_t row = first * __buffer_range[1] + __offset[1];
      return __plane<T>{__pointer + (row * __buffer_range[2] + __offset[2]), __buffer_range[2]};
    }
  }
  T& operator[](const id<D>& i) const requires (D > 1) {
    if constexpr (D == 2) return (*this)[i.__values[0]][i.__values[1]];
    else return (*this)[i.__values[0]][i.__values[1]][i.__values[2]];
  }

  auto get_range() const { return __range_of<D>(__range); }
  auto get_offset() const { return id<D>(__range_of<D>(__offset)); }
  size_t size() const { return get_range().size(); }
};

template <class T> class __buffer_view<T, 0> : public __single_element<__buffer_view<T, 0>, T> {
public:
  T* __pointer;

  T* __data() const { return __pointer; }
};

// In `access_mode::atomic` each element is a `sycl::atomic`.
template <class View, class T, int D, access::address_space Space>
class __atomic_view : public View {
public:
  auto operator[](size_t i) const requires (D == 1) { return at(View::operator[](i)); }
  auto operator[](const id<D>& i) const requires (D > 1) { return at(View::operator[](i)); }

private:
  static auto at(T& element) { return atomic<T, Space>(multi_ptr<T, Space>(&element)); }
};

template <class T> inline constexpr access_mode __default_mode =
    __is_same(T, const T) ? access_mode::read : access_mode::read_write;
template <target Target> inline constexpr access::address_space __space_of =
    Target == target::local ? access::address_space::local_space
                            : access::address_space::global_space;

template <class T, int D, access_mode Mode, target Target> struct __accessor_parts {
  using element = __either<Mode == access_mode::read, const T, T>;
  using view = __either<Target == target::local, __local_view<T, D>, __buffer_view<element, D>>;
  using base =
      __either<Mode == access_mode::atomic, __atomic_view<view, T, D, __space_of<Target>>, view>;
};

template <class T, int D = 1, access_mode Mode = __default_mode<T>, target Target = target::device,
          access::placeholder Placeholder = access::placeholder::false_t>
class accessor : public __accessor_parts<T, D, Mode, Target>::base {
  static_assert(Target != target::image, "images are not supported");

public:
  using value_type = typename __accessor_parts<T, D, Mode, Target>::element;
  using reference = value_type&;
  using const_reference = const T&;
  using size_type = size_t;
  template <access::decorated Decorated>
  using accessor_ptr = multi_ptr<value_type, __space_of<Target>, Decorated>;

  accessor() = default;
  template <class U, int N, class A> accessor(const buffer<U, N, A>&, ...);
  accessor(range<(D > 0 ? D : 1)>, handler&, ...) requires (Target == target::local);

  template <class U, access_mode Other, access::placeholder P>
  requires (__is_same(const U, const T) && Target != target::local &&
            (Mode == access_mode::read || Other == Mode))
  accessor(const accessor<U, D, Other, Target, P>& other) {
    this->__pointer = other.__pointer;
    if constexpr (D > 0)
      for (int d = 0; d < D; ++d) {
        this->__range[d] = other.__range[d];
        this->__buffer_range[d] = other.__buffer_range[d];
        this->__offset[d] = other.__offset[d];
      }
  }

  const accessor& operator=(const T& value) const requires (D == 0) {
    *this->__data() = value;
    return *this;
  }

  template <access::decorated Decorated> auto get_multi_ptr() const {
    return multi_ptr<value_type, __space_of<Target>, Decorated>(this->__data());
  }
  auto get_pointer() const { return get_multi_ptr<access::decorated::legacy>(); }
  size_t byte_size() const { return this->size() * sizeof(T); }
  size_t get_size() const { return byte_size(); }
  size_t get_count() const { return this->size(); }
  bool empty() const { return this->size() == 0; }
  value_type* begin() const {
    static_assert(D == 1, "only a one-dimensional accessor has iterators");
    return &(*this)[0];
  }
  value_type* end() const { return begin() + this->size(); }
};

// The tag follows up to three other arguments: a handler, a range and an offset.
template <class T, int D, class A> accessor(const buffer<T, D, A>&, ...) -> accessor<T, D>;
#define TAGGED(...) \
  template <class T, int D, class A, access_mode Mode, target Target> \
  accessor(const buffer<T, D, A>&, __VA_ARGS__ mode_target_tag_t<Mode, Target>, ...) \
      -> accessor<T, D, Mode, Target>;
TAGGED()
TAGGED(__anything,)
TAGGED(__anything, __anything,)
TAGGED(__anything, __anything, __anything,)

}
