// SYCL 1.2.1's `atomic`.

#define ORDER memory_order order = memory_order::relaxed

namespace sycl {

template <class T, access::address_space Space = access::address_space::global_space> class atomic {
  T* address;

  auto reference() const {
    return atomic_ref<T, memory_order::relaxed, memory_scope::device>(*address);
  }

public:
  template <class U, access::decorated Decorated>
  atomic(multi_ptr<U, Space, Decorated> pointer) : address((T*)pointer.get()) {}

  T load(ORDER) const { return reference().load(order); }
  void store(T x, ORDER) const { reference().store(x, order); }
  bool compare_exchange_strong(T& expected, T desired, ORDER,
                               memory_order failure = memory_order::relaxed) const {
    return reference().compare_exchange_strong(expected, desired, order, failure);
  }
#define EACH(DO) \
  DO(exchange) DO(fetch_add) DO(fetch_sub) DO(fetch_and) DO(fetch_or) \
  DO(fetch_xor) DO(fetch_min) DO(fetch_max)
#define MEMBER(NAME) T NAME(T x, ORDER) const { return reference().NAME(x, order); }
  EACH(MEMBER)
};

#define TEMPLATE template <class T, access::address_space Space>
#define FREE(NAME) \
  TEMPLATE T atomic_##NAME(atomic<T, Space> object, std::type_identity_t<T> x, ORDER) { \
    return object.NAME(x, order); \
  }
EACH(FREE)
TEMPLATE T atomic_load(atomic<T, Space> object, ORDER) { return object.load(order); }
TEMPLATE void atomic_store(atomic<T, Space> object, std::type_identity_t<T> x, ORDER) {
  object.store(x, order);
}
TEMPLATE bool atomic_compare_exchange_strong(atomic<T, Space> object, T& expected, T desired, ORDER,
                                             memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, order, failure);
}

}
