// A `range` kernel's direct entry computes these in 32 bits.
#define INDEX(VALUE) __intrinsic<size_t>("element_index", VALUE)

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
    if constexpr (D == 1) return __pointer[INDEX(__offset[0] + i)];
    else if constexpr (D == 2)
      return __pointer + INDEX((__offset[0] + i) * __buffer_range[1] + __offset[1]);
    else {
      size_t row = (__offset[0] + i) * __buffer_range[1] + __offset[1];
      return __plane<T>{__pointer + INDEX(row * __buffer_range[2] + __offset[2]), __buffer_range[2]};
    }
  }
  T& operator[](const id<D>& i) const requires (D > 1) {
    if constexpr (D == 2) return (*this)[i.__values[0]][i.__values[1]];
    else return (*this)[i.__values[0]][i.__values[1]][i.__values[2]];
  }

  T& __element(size_t linear) const {
    id<D> at;
    for (int d = D - 1; d > 0; --d) at[d] = linear % __range[d], linear /= __range[d];
    at[0] = linear;
    return (*this)[at];
  }

  auto get_range() const { return __builtin_bit_cast(range<D>, __range); }
  auto get_offset() const { return __builtin_bit_cast(id<D>, __offset); }
  size_t size() const { return get_range().size(); }
};

template <class T> class __buffer_view<T, 0> : public __single_element<__buffer_view<T, 0>, T> {
public:
  T* __pointer;

  T* __data() const { return __pointer; }
  size_t size() const { return __pointer != nullptr; }
};

template <class T> inline constexpr access_mode __default_mode =
    __is_same(T, const T) ? access_mode::read : access_mode::read_write;
template <target Target> inline constexpr access::address_space __space_of =
    Target == target::local ? access::address_space::local_space
    : Target == target::constant_buffer ? access::address_space::constant_space
                                        : access::address_space::global_space;

template <class T, int D, access_mode Mode, target Target,
          bool IsUsual = Mode != access_mode::atomic && Target != target::local>
struct __accessor_parts {
  using element = T;
  using base = __buffer_view<T, D>;
};
template <class T, int D, target Target>
struct __accessor_parts<T, D, access_mode::read, Target, true> {
  using element = const T;
  using base = __buffer_view<const T, D>;
};
template <class T, int D, access_mode Mode, target Target>
struct __accessor_parts<T, D, Mode, Target, false> {
  using element = T;
  using view = __either<Target == target::local, __local_view<T, D>, __buffer_view<T, D>>;
  using base =
      __either<Mode == access_mode::atomic, __atomic_view<view, T, D, __space_of<Target>>, view>;
};

template <class T, int D = 1, access_mode Mode = __default_mode<T>, target Target = target::device,
          access::placeholder Placeholder = access::placeholder::false_t>
class accessor : public __accessor_parts<T, D, Mode, Target>::base {
  static_assert(Target < target::image, "images are not supported");

public:
  using value_type = typename __accessor_parts<T, D, Mode, Target>::element;
  using reference = value_type&;
  using const_reference = const T&;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  // Only with several dimensions can the elements of a ranged accessor lie apart.
  using iterator = __either<(D < 2), value_type*, __accessor_iterator<accessor, value_type, 1>>;
  using const_iterator = __either<(D < 2), const T*, __accessor_iterator<accessor, const T, 1>>;
  using reverse_iterator = __accessor_iterator<accessor, value_type, -1>;
  using const_reverse_iterator = __accessor_iterator<accessor, const T, -1>;
  template <access::decorated Decorated>
  using accessor_ptr = multi_ptr<value_type, __space_of<Target>, Decorated>;

  accessor() : __accessor_parts<T, D, Mode, Target>::base() {}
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
  auto get_pointer() const {
    if constexpr (Target == target::constant_buffer)
      return multi_ptr<T, __space_of<Target>>(const_cast<T*>(this->__data()));
    else return get_multi_ptr<access::decorated::legacy>();
  }
  size_t byte_size() const { return this->size() * sizeof(T); }
  size_t get_size() const { return byte_size(); }
  size_t get_count() const { return this->size(); }
  bool is_placeholder() const { return false; }  // a kernel's accessors are all bound, as in DPC++
  bool empty() const { return this->size() == 0; }
  size_t max_size() const { return ~size_t() / 2 / sizeof(T); }
  void swap(accessor& other) { std::swap(*this, other); }
  friend bool operator==(const accessor& a, const accessor& b) {
    return std::memcmp(&a, &b, sizeof a) == 0;
  }

  iterator begin() const {
    if constexpr (D < 2) return &this->__element(0);
    else return {*this, 0};
  }
  iterator end() const { return begin() + this->size(); }
  reverse_iterator rbegin() const { return {*this, ptrdiff_t(this->size()) - 1}; }
  reverse_iterator rend() const { return {*this, -1}; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  const_reverse_iterator crbegin() const { return rbegin(); }
  const_reverse_iterator crend() const { return rend(); }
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
