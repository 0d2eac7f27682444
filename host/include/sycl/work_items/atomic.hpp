// `atomic_ref` and SYCL 1.2.1's `atomic`. They work on the host too, as a host task may need, and
// there every operation is sequentially consistent.
#pragma once

#include "../values/math.hpp"
#include "../values/memory_model.hpp"
#include "../values/multi_ptr.hpp"

namespace sycl {

template <class T, memory_order Order, memory_scope Scope,
          access::address_space Space = access::address_space::generic_space>
class atomic_ref {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4 || sizeof(T) == 8,
                "atomic_ref needs a type of 2, 4 or 8 bytes");

  using Bits [[gnu::may_alias]] = detail::unsigned_of<sizeof(T)>;
  T *address;

  Bits *bits() const { return (Bits *)address; }
  template <class Change> T update(Change change) const {
    T old = load();
    while (!compare_exchange_strong(old, T(change(old)))) {
    }
    return old;
  }

public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  static constexpr size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order =
      Order == memory_order::acq_rel ? memory_order::acquire : Order;
  static constexpr memory_order default_write_order =
      Order == memory_order::acq_rel ? memory_order::release : Order;
  static constexpr memory_order default_read_modify_write_order = Order;
  static constexpr memory_scope default_scope = Scope;

  explicit atomic_ref(T &object) : address(&object) {}
  atomic_ref(const atomic_ref &) = default;
  atomic_ref &operator=(const atomic_ref &) = delete;
  bool is_lock_free() const noexcept { return true; }

#define SYCL2PTX_ORDER memory_order = Order, memory_scope = Scope
  T load(SYCL2PTX_ORDER) const noexcept {
    return __builtin_bit_cast(T, __atomic_load_n(bits(), __ATOMIC_SEQ_CST));
  }
  void store(T x, SYCL2PTX_ORDER) const noexcept { exchange(x); }
  T exchange(T x, SYCL2PTX_ORDER) const noexcept {
    return update([x](T) { return x; });
  }
  operator T() const noexcept { return load(); }
  T operator=(T x) const noexcept {
    store(x);
    return x;
  }

  bool compare_exchange_strong(T &expected, T x, SYCL2PTX_ORDER) const noexcept {
    auto wanted = __builtin_bit_cast(Bits, expected);
    auto found = __sync_val_compare_and_swap(bits(), wanted, __builtin_bit_cast(Bits, x));
    if (found != wanted)
      expected = __builtin_bit_cast(T, found);
    return found == wanted;
  }
  bool compare_exchange_strong(T &expected, T x, memory_order, memory_order,
                               memory_scope = Scope) const noexcept {
    return compare_exchange_strong(expected, x);
  }
  bool compare_exchange_weak(T &expected, T x, SYCL2PTX_ORDER) const noexcept {
    return compare_exchange_strong(expected, x);
  }
  bool compare_exchange_weak(T &expected, T x, memory_order, memory_order,
                             memory_scope = Scope) const noexcept {
    return compare_exchange_strong(expected, x);
  }

// Integers compute without a sign, so that they wrap around.
#define SYCL2PTX_FETCH(NAME, OP, OPERAND)                                                          \
  T NAME(OPERAND x, SYCL2PTX_ORDER) const noexcept {                                               \
    return update([x](T old) { return wrapping(old) OP x; });                                      \
  }                                                                                                \
  T operator OP## = (OPERAND x) const noexcept { return T(wrapping(NAME(x)) OP x); }
  SYCL2PTX_FETCH(fetch_add, +, difference_type)
  SYCL2PTX_FETCH(fetch_sub, -, difference_type)
  SYCL2PTX_FETCH(fetch_and, &, T)
  SYCL2PTX_FETCH(fetch_or, |, T)
  SYCL2PTX_FETCH(fetch_xor, ^, T)
#undef SYCL2PTX_FETCH
  T fetch_min(T x, SYCL2PTX_ORDER) const noexcept {
    return update([x](T old) { return sycl::min(old, x); });
  }
  T fetch_max(T x, SYCL2PTX_ORDER) const noexcept {
    return update([x](T old) { return sycl::max(old, x); });
  }
#undef SYCL2PTX_ORDER

  T operator++() const noexcept { return *this += 1; }
  T operator--() const noexcept { return *this -= 1; }
  T operator++(int) const noexcept { return fetch_add(1); }
  T operator--(int) const noexcept { return fetch_sub(1); }

private:
  static auto wrapping(T x) {
    if constexpr (std::is_integral_v<T>)
      return std::make_unsigned_t<T>(x);
    else
      return x;
  }
};

namespace ext::oneapi {
using sycl::atomic_ref;
}

#define SYCL2PTX_ORDER memory_order = memory_order::relaxed
#define SYCL2PTX_EACH(DO)                                                                          \
  DO(exchange)                                                                                     \
  DO(fetch_add) DO(fetch_sub) DO(fetch_and) DO(fetch_or) DO(fetch_xor) DO(fetch_min) DO(fetch_max)

template <class T, access::address_space Space = access::address_space::global_space> class atomic {
  T *address;

  auto reference() const {
    return atomic_ref<T, memory_order::relaxed, memory_scope::device>(*address);
  }

public:
  template <class U, access::decorated Decorated>
  atomic(multi_ptr<U, Space, Decorated> pointer) : address((T *)pointer.get()) {}

  T load(SYCL2PTX_ORDER) const { return reference().load(); }
  void store(T x, SYCL2PTX_ORDER) const { reference().store(x); }
  bool compare_exchange_strong(T &expected, T x, SYCL2PTX_ORDER, SYCL2PTX_ORDER) const {
    return reference().compare_exchange_strong(expected, x);
  }
#define SYCL2PTX_MEMBER(NAME)                                                                      \
  T NAME(T x, SYCL2PTX_ORDER) const { return reference().NAME(x); }
  SYCL2PTX_EACH(SYCL2PTX_MEMBER)
#undef SYCL2PTX_MEMBER
};

#define SYCL2PTX_FREE(NAME)                                                                        \
  template <class T, access::address_space Space>                                                  \
  T atomic_##NAME(atomic<T, Space> object, detail::undeduced<T> x, SYCL2PTX_ORDER) {               \
    return object.NAME(x);                                                                         \
  }
SYCL2PTX_EACH(SYCL2PTX_FREE)
#undef SYCL2PTX_FREE
#undef SYCL2PTX_EACH

template <class T, access::address_space Space>
T atomic_load(atomic<T, Space> object, SYCL2PTX_ORDER) {
  return object.load();
}
template <class T, access::address_space Space>
void atomic_store(atomic<T, Space> object, detail::undeduced<T> x, SYCL2PTX_ORDER) {
  object.store(x);
}
template <class T, access::address_space Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T &expected, detail::undeduced<T> x,
                                    SYCL2PTX_ORDER, SYCL2PTX_ORDER) {
  return object.compare_exchange_strong(expected, x);
}
#undef SYCL2PTX_ORDER

} // namespace sycl
