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
  using reference = std::add_lvalue_reference_t<T>;
  using pointer_t = T*;
  using const_pointer_t = const T*;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const T>;
  using difference_type = ptrdiff_t;
  static constexpr access::address_space address_space = Space;
  static constexpr bool is_decorated = Decorated == access::decorated::yes;

  multi_ptr() : address(nullptr) {}
  multi_ptr(T* raw) : address(raw) {}
  template <class U, access::address_space From, access::decorated Other>
  requires (__is_convertible(U*, T*) &&
      (From == Space || Space == access::address_space::generic_space))
  multi_ptr(const multi_ptr<U, From, Other>& other) : address(other.get()) {}
  // From the generic space to another, and from `void`.
  template <class U, access::address_space From, access::decorated Other>
  requires ((__is_convertible(U*, T*) && From != Space &&
             From == access::address_space::generic_space) ||
            (!__is_convertible(U*, T*) && __is_convertible(T*, U*) && std::is_void_v<U> &&
             From == Space))
  explicit multi_ptr(const multi_ptr<U, From, Other>& other)
      : address(static_cast<T*>(__within<Space, From>(other.get()))) {}
  template <class U, int D>
  multi_ptr(const __local_view<U, D>& accessor) : address(accessor.__data()) {}
  template <class U, int D>
  multi_ptr(const __buffer_view<U, D>& accessor) : address(accessor.__data()) {}
  // SYCL 1.2.1 had no `const` in the pointer of a read-only accessor.
  template <int D> requires (Decorated == access::decorated::legacy)
  multi_ptr(const __buffer_view<const T, D>& accessor)
      : address(const_cast<T*>(accessor.__data())) {}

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

// C++ orders no pointer against `nullptr`. In SYCL it comes before all others.
#define NULL_ONLY template <class Null> requires (__is_same(Null, decltype(nullptr))) friend bool
#define ORDER(OP) \
  NULL_ONLY operator OP(multi_ptr a, Null) { return int(a.address != nullptr) OP 0; } \
  NULL_ONLY operator OP(Null, multi_ptr b) { return 0 OP int(b.address != nullptr); }
  ORDER(<) ORDER(>) ORDER(<=) ORDER(>=)
};
template <class T, int D, access_mode Mode, target Target, access::placeholder P>
multi_ptr(accessor<T, D, Mode, Target, P>)
    -> multi_ptr<typename accessor<T, D, Mode, Target, P>::value_type, __space_of<Target>,
                 access::decorated::no>;
template <class T, int D> multi_ptr(local_accessor<T, D>)
    -> multi_ptr<T, access::address_space::local_space, access::decorated::no>;

// `vec::load` and `store` are promised only an element's alignment, and test for more. They leave
// other pointers alone: looking at the address of a private array would force it out of registers.
template <class Pointer, class Element> inline constexpr bool __may_move_whole = false;
template <class T, access::address_space Space, access::decorated Decorated, class Element>
inline constexpr bool __may_move_whole<multi_ptr<T, Space, Decorated>, Element> =
    __is_same(const T, const Element) && Space != access::address_space::private_space &&
    Space != access::address_space::generic_space;

// `pointer`, or null if it lies outside `Space`.
template <access::address_space Space,
          access::address_space Known = access::address_space::generic_space, class T>
T* __within(T* pointer) {
#define CHECKED(SPACE) \
  return __intrinsic<bool>("gpu_only.lies_outside." SPACE, pointer) ? nullptr : pointer;
  if constexpr (Space == Known) return pointer;
  else if constexpr (Space == access::address_space::global_space) CHECKED("global")
  else if constexpr (Space == access::address_space::local_space) CHECKED("shared")
  else if constexpr (Space == access::address_space::private_space) CHECKED("local")
  else return pointer;
}

}
