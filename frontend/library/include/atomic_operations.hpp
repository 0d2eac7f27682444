// Atomic operations on any type of 2, 4 or 8 bytes. They may acquire; to release, `atomic_ref`
// puts a fence before them.

#define CALL(RESULT, NAME, ...) \
  __intrinsic<RESULT>("atomic." NAME ".$.flagged", address, __VA_ARGS__, flags)
#define BITS(VALUE) __builtin_bit_cast(Bits, VALUE)
#define VALUE(BITS) __builtin_bit_cast(T, BITS)

namespace sycl {

enum __atomic_flags {
  __in_group = 0, __in_device = 1, __in_system = 2, __in_cluster = 3,
  __acquires = 4, __may_be_private = 8
};

template <class T> struct __atomic {
  using Bits = __unsigned_of<sizeof(T)>;

  T* address;
  int flags;

  T load() const { return VALUE(CALL(Bits, "load", Bits())); }  // the operand only names the type
  void store(T x) const { CALL(void, "store", BITS(x)); }

  bool compare_exchange(T& expected, T desired) const {
    Bits wanted = BITS(expected);
    Bits found = CALL(Bits, "cas", wanted, BITS(desired));
    expected = VALUE(found);
    return found == wanted;
  }

  // For what the hardware has no instruction.
  template <class Change> T update(Change change) const {
    T old = load();
    while (!compare_exchange(old, T(change(old)))) {}
    return old;
  }

  T exchange(T x) const {
    if constexpr (sizeof(T) >= 4) return VALUE(CALL(Bits, "exchange", BITS(x)));
    else return update([x](T) { return x; });
  }

  template <class Difference> T fetch_add(Difference x) const {
    if constexpr (!__is_same(T, Difference))  // a pointer
      return VALUE(CALL(Bits, "add", Bits(x) * sizeof(**address)));
    else if constexpr (!__is_class(T) && (sizeof(T) >= 4 || __is_same(T, _Float16)))
      return CALL(T, "add", x);
    else return update([x](T old) { return old + x; });
  }
  template <class Difference> T fetch_sub(Difference x) const {
    if constexpr (!__integer<Difference>) return fetch_add(-x);
    else return fetch_add(Difference(0 - Bits(x)));
  }

#define BITWISE(METHOD, NAME, OP) \
  T METHOD(T x) const { \
    static_assert(__integer<T>, "bitwise atomic operations need an integer type"); \
    if constexpr (sizeof(T) >= 4) return CALL(T, NAME, x); \
    else return update([x](T old) { return old OP x; }); \
  }
  BITWISE(fetch_and, "and", &)
  BITWISE(fetch_or, "or", |)
  BITWISE(fetch_xor, "xor", ^)

// The bits of floating values ascend as signed integers from +0 up, and as unsigned from -0 down.
// A NaN gives way to any number. One whose bits lie beyond all numbers needs a second step.
#define EXTREME(METHOD, NAME, OPPOSITE, OP) \
  T METHOD(T x) const { \
    if constexpr (sizeof(T) < 4 || __is_class(T)) { \
      return update([x](T old) { return x OP old || old != old ? x : old; }); \
    } else if constexpr (__floating<T>) { \
      if (x != x) return load(); \
      Bits old = sycl::signbit(x) ? CALL(Bits, "u" OPPOSITE, BITS(x)) \
                                  : CALL(Bits, "s" NAME, BITS(x)); \
      if (VALUE(old) == VALUE(old) || sycl::signbit(VALUE(old)) != (0 OP 1)) return VALUE(old); \
      return update([x](T now) { return x OP now || now != now ? x : now; }); \
    } else if constexpr (T(-1) < 0) return CALL(T, "s" NAME, x); \
    else return CALL(T, "u" NAME, x); \
  }
  EXTREME(fetch_min, "min", "max", <)
  EXTREME(fetch_max, "max", "min", >)

  // CUDA's `atomicInc` and `atomicDec`, which count from 0 to `limit` and wrap.
  T fetch_compare_inc(T limit) const {
    if constexpr (__is_same(T, unsigned)) return CALL(T, "uinc_wrap", limit);
    else return update([limit](T old) { return old >= limit ? 0 : old + 1; });
  }
  T fetch_compare_dec(T limit) const {
    if constexpr (__is_same(T, unsigned)) return CALL(T, "udec_wrap", limit);
    else return update([limit](T old) { return old == 0 || old > limit ? limit : old - 1; });
  }
};

}
