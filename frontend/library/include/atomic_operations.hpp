// Relaxed atomic operations on any type of 2, 4 or 8 bytes. `atomic_ref` adds the ordering.

#define CALL(RESULT, NAME, ...) \
  (system ? __intrinsic<RESULT>(NAME ".$.system", __VA_ARGS__) \
          : __intrinsic<RESULT>(NAME ".$.device", __VA_ARGS__))
#define BITS(VALUE) __builtin_bit_cast(Bits, VALUE)
#define VALUE(BITS) __builtin_bit_cast(T, BITS)

namespace sycl {

template <class T> struct __relaxed {
  using Bits = __unsigned_of<sizeof(T)>;
  static constexpr bool is_native = sizeof(T) >= 4;

  T* address;
  bool system;

  bool compare_exchange(T& expected, T desired) const {
    Bits wanted = BITS(expected);
    Bits found = CALL(Bits, "atomic.cas", address, wanted, BITS(desired));
    expected = VALUE(found);
    return found == wanted;
  }

  // For what the hardware has no instruction.
  template <class Change> T update(Change change) const {
    T old = load();
    while (!compare_exchange(old, T(change(old)))) {}
    return old;
  }

  T load() const {
    if constexpr (is_native) return VALUE(CALL(Bits, "atomic.load", address));
    else return VALUE(CALL(Bits, "atomic.cas", address, Bits(0), Bits(0)));
  }
  void store(T x) const {
    if constexpr (is_native) CALL(void, "atomic.store", address, BITS(x));
    else exchange(x);
  }
  T exchange(T x) const {
    if constexpr (is_native) return VALUE(CALL(Bits, "atomic.exchange", address, BITS(x)));
    else return update([x](T) { return x; });
  }

  template <class Difference> T fetch_add(Difference x) const {
    if constexpr (!__number<T> && !__is_class(T)) {
      return VALUE(CALL(Bits, "atomic.add", address, Bits(x) * sizeof(**address)));
    } else if constexpr (is_native) return CALL(T, "atomic.add", address, x);
    else return update([x](T old) { return old + x; });
  }
  template <class Difference> T fetch_sub(Difference x) const {
    if constexpr (!__integer<Difference>) return fetch_add(-x);
    else return fetch_add(Difference(0 - Bits(x)));
  }

#define BITWISE(METHOD, NAME, OP) \
  T METHOD(T x) const { \
    static_assert(__integer<T>, "bitwise atomic operations need an integer type"); \
    if constexpr (is_native) return CALL(T, NAME, address, x); \
    else return update([x](T old) { return old OP x; }); \
  }
  BITWISE(fetch_and, "atomic.and", &)
  BITWISE(fetch_or, "atomic.or", |)
  BITWISE(fetch_xor, "atomic.xor", ^)

#define EXTREME(METHOD, SIGNED, UNSIGNED, OP) \
  T METHOD(T x) const { \
    if constexpr (!is_native || !__integer<T>) { \
      T old = load(); \
      while ((x OP old || (old != old && x == x)) && !compare_exchange(old, x)) {} \
      return old; \
    } else if constexpr (T(-1) < 0) return CALL(T, SIGNED, address, x); \
    else return CALL(T, UNSIGNED, address, x); \
  }
  EXTREME(fetch_min, "atomic.smin", "atomic.umin", <)
  EXTREME(fetch_max, "atomic.smax", "atomic.umax", >)
};

}
