#define FLAGS(SCOPE) \
  ((SCOPE == memory_scope::system ? __in_system \
    : SCOPE == memory_scope::device ? __in_device \
    : SCOPE == memory_scope::ext_codeplay_cuda_cluster_group ? __in_cluster : __in_group) | \
   (Space == access::address_space::global_space || Space == access::address_space::local_space \
    ? 0 : __may_be_private))

namespace sycl {

template <class T, memory_order Order, memory_scope Scope,
          access::address_space Space = access::address_space::generic_space>
class atomic_ref {
  static_assert(sizeof(T) == 2 || sizeof(T) == 4 || sizeof(T) == 8,
                "atomic_ref needs a type of 2, 4 or 8 bytes");

  T* address;

public:
  // Runs the fence that must precede an operation of this order.
  __atomic<T> __begin(memory_order order, memory_scope scope) const {
    if (order != memory_order::acquire) atomic_fence(order, scope);
    bool acquires = order != memory_order::relaxed && order != memory_order::release;
    return {address, FLAGS(scope) | (acquires ? __acquires : 0)};
  }
  // A kernel that reaches no fence is quicker to compile, and keeps its `__restrict`.
  template <memory_order Default = Order> __atomic<T> __begin() const {
    if constexpr (Default == memory_order::relaxed) return {address, FLAGS(Scope)};
    else return __begin(Default, Scope);
  }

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

#define ORDER memory_order order, memory_scope scope = Scope
  T load() const { return __begin<default_read_order>().load(); }
  T load(ORDER) const { return __begin(order, scope).load(); }
  void store(T x) const { __begin<default_write_order>().store(x); }
  void store(T x, ORDER) const { __begin(order, scope).store(x); }
  operator T() const { return load(); }
  T operator=(T x) const { store(x); return x; }

#define COMPARE_EXCHANGE(NAME) \
  bool NAME(T& expected, T x) const { return __begin().compare_exchange(expected, x); } \
  bool NAME(T& expected, T x, ORDER) const { \
    return __begin(order, scope).compare_exchange(expected, x); \
  } \
  bool NAME(T& expected, T x, memory_order success, ORDER) const { \
    return NAME(expected, x, __both(success, order), scope); \
  }
  COMPARE_EXCHANGE(compare_exchange_weak)
  COMPARE_EXCHANGE(compare_exchange_strong)

#define FETCH(NAME, OPERAND) \
  T NAME(OPERAND x) const { return __begin().NAME(x); } \
  T NAME(OPERAND x, ORDER) const { return __begin(order, scope).NAME(x); }
  FETCH(exchange, T) FETCH(fetch_add, difference_type) FETCH(fetch_sub, difference_type)
  FETCH(fetch_and, T) FETCH(fetch_or, T) FETCH(fetch_xor, T) FETCH(fetch_min, T) FETCH(fetch_max, T)

  T operator+=(difference_type x) const { return __begin().fetch_add(x) + x; }
  T operator-=(difference_type x) const { return __begin().fetch_sub(x) - x; }
  T operator&=(T x) const { return fetch_and(x) & x; }
  T operator|=(T x) const { return fetch_or(x) | x; }
  T operator^=(T x) const { return fetch_xor(x) ^ x; }
  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }
};

// The weakest order that is as strong as each of a compare-exchange's two.
constexpr memory_order __both(memory_order success, memory_order failure) {
  if (success == memory_order::release && failure == memory_order::acquire)
    return memory_order::acq_rel;
  return success > failure ? success : failure;
}

namespace ext::oneapi {
using sycl::atomic_ref;
}

}
