namespace sycl {

template <class T, memory_order Order, memory_scope Scope,
          access::address_space Space = access::address_space::generic_space>
class atomic_ref {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4 || sizeof(T) == 8,
                "atomic_ref needs a type of 2, 4 or 8 bytes");

  T* address;

  // Each operation is a relaxed one between the fences that its order asks for.
  __relaxed<T> begin(memory_order order, memory_scope scope) const {
    if (order != memory_order::acquire) atomic_fence(order, scope);
    return __relaxed<T>{address, scope == memory_scope::system};
  }
  template <class R> static R end(R result, memory_order order, memory_scope scope) {
    if (order != memory_order::relaxed && order != memory_order::release)
      atomic_fence(memory_order::acquire, scope);
    return result;
  }

public:
  using value_type = T;
  using difference_type = __either<__number<T> || __is_class(T), T, ptrdiff_t>;
  static constexpr size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order =
      Order == memory_order::acq_rel ? memory_order::acquire : Order;
  static constexpr memory_order default_write_order =
      Order == memory_order::acq_rel ? memory_order::release : Order;
  static constexpr memory_order default_read_modify_write_order = Order;
  static constexpr memory_scope default_scope = Scope;

  explicit atomic_ref(T& object) : address(&object) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  bool is_lock_free() const { return true; }

  T load(memory_order order = default_read_order, memory_scope scope = Scope) const {
    return end(begin(order, scope).load(), order, scope);
  }
  void store(T x, memory_order order = default_write_order, memory_scope scope = Scope) const {
    begin(order, scope).store(x);
  }
  operator T() const { return load(); }
  T operator=(T x) const { store(x); return x; }

#define COMPARE_EXCHANGE(NAME) \
  bool NAME(T& expected, T desired, memory_order order = Order, \
            memory_scope scope = Scope) const { \
    return end(begin(order, scope).compare_exchange(expected, desired), order, scope); \
  } \
  bool NAME(T& expected, T desired, memory_order success, memory_order failure, \
            memory_scope scope = Scope) const { \
    memory_order before = failure == memory_order::seq_cst ? failure : success; \
    bool exchanged = begin(before, scope).compare_exchange(expected, desired); \
    return end(exchanged, exchanged ? success : failure, scope); \
  }
  COMPARE_EXCHANGE(compare_exchange_weak)
  COMPARE_EXCHANGE(compare_exchange_strong)

#define FETCH(NAME, OPERAND) \
  T NAME(OPERAND x, memory_order order = Order, memory_scope scope = Scope) const { \
    return end(begin(order, scope).NAME(x), order, scope); \
  }
  FETCH(exchange, T) FETCH(fetch_add, difference_type) FETCH(fetch_sub, difference_type)
  FETCH(fetch_and, T) FETCH(fetch_or, T) FETCH(fetch_xor, T) FETCH(fetch_min, T) FETCH(fetch_max, T)

  T operator+=(difference_type x) const { return fetch_add(x) + x; }
  T operator-=(difference_type x) const { return fetch_sub(x) - x; }
  T operator&=(T x) const { return fetch_and(x) & x; }
  T operator|=(T x) const { return fetch_or(x) | x; }
  T operator^=(T x) const { return fetch_xor(x) ^ x; }
  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }
};

namespace ext::oneapi {
using sycl::atomic_ref;
}

}
