// `multi_ptr` and its aliases. Every address space has plain pointers.
#pragma once

#include "access.hpp"
#include "kinds.hpp"

#include <iterator>

namespace sycl {

template <class T, int D, access_mode Mode, target Target, access::placeholder Placeholder>
class accessor;
template <class T, int D> class local_accessor;

template <class T, access::address_space Space,
          access::decorated Decorated = access::decorated::legacy>
class multi_ptr {
  static constexpr auto generic = access::address_space::generic_space;
  template <class U, access::address_space From>
  static constexpr bool widens =
      std::is_convertible_v<U *, T *> && (From == Space || Space == generic);
  // From the generic space to another, or from `void`.
  template <class U, access::address_space From>
  static constexpr bool narrows =
      std::is_convertible_v<U *, T *>
          ? From == generic && Space != generic
          : std::is_void_v<U> && std::is_convertible_v<T *, U *> && From == Space;

  // SYCL 1.2.1 had no `const` in the pointer of a read-only accessor.
  template <class Accessor> static T *first_of(const Accessor &from) {
    typename Accessor::value_type *first = from.get_pointer();
    if constexpr (Decorated == access::decorated::legacy)
      return const_cast<std::remove_const_t<typename Accessor::value_type> *>(first);
    else
      return first;
  }

  T *address = nullptr;

public:
  using value_type = T;
  using element_type = T;
  using pointer = T *;
  using reference = std::add_lvalue_reference_t<T>;
  using pointer_t = T *;
  using const_pointer_t = const T *;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const T>;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;
  static constexpr access::address_space address_space = Space;
  static constexpr bool is_decorated = Decorated == access::decorated::yes;

  multi_ptr() = default;
  multi_ptr(T *raw) : address(raw) {}
  template <class U, access::address_space From, access::decorated Other,
            detail::when<widens<U, From>> = 0>
  multi_ptr(const multi_ptr<U, From, Other> &other) : address(other.get()) {}
  template <class U, access::address_space From, access::decorated Other,
            detail::when<narrows<U, From>> = 0>
  explicit multi_ptr(const multi_ptr<U, From, Other> &other)
      : address(static_cast<T *>(other.get())) {}
  template <class U, int D, access_mode Mode, target Target, access::placeholder Placeholder>
  multi_ptr(const accessor<U, D, Mode, Target, Placeholder> &from) : address(first_of(from)) {}
  template <class U, int D>
  multi_ptr(const local_accessor<U, D> &from) : address(from.get_pointer()) {}

  T *get() const { return address; }
  T *get_raw() const { return address; }
  T *get_decorated() const { return address; }
  operator T *() const { return address; }
  T *operator->() const { return address; }
  reference operator*() const { return *address; }
  void prefetch(size_t) const {}

  // Templates, so that an `int` suits them no worse than it suits the operators of `T *`.
  template <class Count> using when_count = detail::when<std::is_convertible_v<Count, long>>;
  template <class Count, when_count<Count> = 0> reference operator[](const Count &i) const {
    return address[difference_type(i)];
  }
  template <class Count, when_count<Count> = 0> multi_ptr operator+(const Count &n) const {
    return address + difference_type(n);
  }
  template <class Count, when_count<Count> = 0> multi_ptr operator-(const Count &n) const {
    return address - difference_type(n);
  }
  multi_ptr &operator+=(difference_type n) { return *this = address + n; }
  multi_ptr &operator-=(difference_type n) { return *this = address - n; }
  multi_ptr &operator++() { return *this += 1; }
  multi_ptr &operator--() { return *this -= 1; }
  multi_ptr operator++(int) { return address++; }
  multi_ptr operator--(int) { return address--; }

  // The built-in operators compare two of these, but do not order a pointer and `nullptr`.
#define SYCL2PTX_ORDER(OP)                                                                         \
  template <class Null, detail::when<std::is_null_pointer_v<Null>> = 0>                            \
  friend bool operator OP(multi_ptr a, Null) {                                                     \
    return int(a.address != nullptr) OP 0;                                                         \
  }                                                                                                \
  template <class Null, detail::when<std::is_null_pointer_v<Null>> = 0>                            \
  friend bool operator OP(Null, multi_ptr b) {                                                     \
    return 0 OP int(b.address != nullptr);                                                         \
  }
  SYCL2PTX_ORDER(<)
  SYCL2PTX_ORDER(>)
  SYCL2PTX_ORDER(<=)
  SYCL2PTX_ORDER(>=)
#undef SYCL2PTX_ORDER
};
template <class T, int D, access_mode Mode, target Target, access::placeholder Placeholder>
multi_ptr(accessor<T, D, Mode, Target, Placeholder>)
    -> multi_ptr<std::conditional_t<Mode == access_mode::read, const T, T>,
                 Target == target::local             ? access::address_space::local_space
                 : Target == target::constant_buffer ? access::address_space::constant_space
                                                     : access::address_space::global_space,
                 access::decorated::no>;
template <class T, int D>
multi_ptr(local_accessor<T, D>)
    -> multi_ptr<T, access::address_space::local_space, access::decorated::no>;

using addrspace = access::address_space;
#define SYCL2PTX_POINTERS(SPACE)                                                                   \
  inline constexpr addrspace addrspace_##SPACE = addrspace::SPACE##_space;                         \
  template <class T, access::decorated Decorated = access::decorated::legacy>                      \
  using SPACE##_ptr = multi_ptr<T, addrspace::SPACE##_space, Decorated>;                           \
  template <class T> using raw_##SPACE##_ptr = SPACE##_ptr<T, access::decorated::no>;              \
  template <class T> using decorated_##SPACE##_ptr = SPACE##_ptr<T, access::decorated::yes>;
SYCL2PTX_POINTERS(global)
SYCL2PTX_POINTERS(local)
SYCL2PTX_POINTERS(private)
SYCL2PTX_POINTERS(constant)
SYCL2PTX_POINTERS(generic)
#undef SYCL2PTX_POINTERS

template <access::address_space Space, access::decorated Decorated, class T>
multi_ptr<T, Space, Decorated> address_space_cast(T *pointer) {
  return pointer;
}
template <class T, access::address_space Space,
          access::decorated Decorated = access::decorated::legacy>
multi_ptr<T, Space, Decorated> make_ptr(T *pointer) {
  return pointer;
}

template <class T> struct remove_decoration {
  using type = T;
};
template <class T> using remove_decoration_t = T;

} // namespace sycl
