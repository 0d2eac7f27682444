namespace sycl {

// Every pointer is generic: LLVM works out the address space by itself.
template <class T, access::address_space Space, access::decorated Decorated =
    access::decorated::legacy>
class multi_ptr {
  T* address;

public:
  using value_type = T;
  using element_type = T;
  using pointer = T*;
  using pointer_t = T*;
  using difference_type = ptrdiff_t;
  static constexpr access::address_space address_space = Space;
  static constexpr bool is_decorated = Decorated == access::decorated::yes;

  multi_ptr() : address(nullptr) {}
  multi_ptr(T* raw) : address(raw) {}
  template <class U, access::address_space From, access::decorated Other>
  requires (__is_convertible(U*, T*) &&
      (From == Space || Space == access::address_space::generic_space))
  multi_ptr(const multi_ptr<U, From, Other>& other) : address(other.get()) {}
  template <class U, int D>
  multi_ptr(const __local_view<U, D>& accessor) : address(accessor.__data()) {}
  template <class U, int D>
  multi_ptr(const __buffer_view<U, D>& accessor) : address(accessor.__data()) {}

  T* get() const { return address; }
  T* get_raw() const { return address; }
  T* get_decorated() const { return address; }
  operator T*() const { return address; }
  T* operator->() const { return address; }
  auto& operator*() const { return *address; }
  auto& operator[](ptrdiff_t i) const { return address[i]; }
  void prefetch(size_t) const {}

  multi_ptr operator+(ptrdiff_t n) const { return multi_ptr(address + n); }
  multi_ptr operator-(ptrdiff_t n) const { return multi_ptr(address - n); }
  multi_ptr& operator+=(ptrdiff_t n) { address += n; return *this; }
  multi_ptr& operator-=(ptrdiff_t n) { address -= n; return *this; }
  multi_ptr& operator++() { ++address; return *this; }
  multi_ptr& operator--() { --address; return *this; }
  multi_ptr operator++(int) { return multi_ptr(address++); }
  multi_ptr operator--(int) { return multi_ptr(address--); }
};

}
