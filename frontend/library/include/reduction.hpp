// `sycl::reduction`. Each work-item gathers its own result; when the kernel ends, each work-group
// combines those and adds one value to the target, atomically.

namespace sycl {

namespace property::reduction {
struct initialize_to_identity {};
}

template <template <class> class Named, class T> Named<void> __for_any_type(Named<T>);

// For a variable that no atomic operation can update. It becomes a parameter of the kernel.
inline ext::oneapi::experimental::device_global<unsigned> __reduction_lock;

// Where the types do not say all, the kernel's entry points these to its parameters.
template <class Operation, bool = __is_empty(Operation)> struct __operation_source {
  static Operation __operation() { return Operation(); }
};
template <class Operation> struct __operation_source<Operation, false> {
  const Operation* __given_operation;
  void __use_operation(const Operation* given) { __given_operation = given; }
  const Operation& __operation() const { return *__given_operation; }
};
template <class T, class Operation, bool = has_known_identity_v<Operation, T>>
struct __identity_source {
  static constexpr T identity() { return known_identity_v<Operation, T>; }
};
template <class T, class Operation> struct __identity_source<T, Operation, false> {
  const T* __given_identity;
  void __use_identity(const T* given) { __given_identity = given; }
  T identity() const { return *__given_identity; }
};

template <class T, class Operation, int Dimensions = 0>
class reducer : public __operation_source<Operation>, public __identity_source<T, Operation> {
  template <template <class> class Named>
  static constexpr bool is = __is_same(Operation, Named<void>) || __is_same(Operation, Named<T>);
  static constexpr bool fits_atomic = sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0;
  static constexpr bool has_separate_parts =
      (__complex_number<T> && is<plus>) ||
      (__is_vector<T> && (is<plus> || is<multiplies> || is<minimum> || is<maximum> ||
                          is<bit_and> || is<bit_or> || is<bit_xor>));
  struct Bytes { unsigned char each[sizeof(T)]; };
  using Bits = __either<fits_atomic, __unsigned_of<sizeof(T)>, Bytes>;

  // Nothing gathered stands for the identity, which therefore need not be known.
  Bits gathered = {};
  bool is_empty = true;

  T apply(T left, T right) const { return __combine(this->__operation(), left, right); }
  T value() const { return __builtin_bit_cast(T, gathered); }

public:
  using value_type = T;
  using binary_operation = Operation;
  static constexpr int dimensions = 0;

  reducer() = default;
  reducer(const reducer&) = delete;
  reducer& operator=(const reducer&) = delete;

  reducer& combine(const T& partial) {
    gathered = __builtin_bit_cast(Bits, is_empty ? partial : apply(value(), partial));
    is_empty = false;
    return *this;
  }

#define SHORTHAND(OP, NAME) \
  reducer& operator OP(const T& partial) requires (is<NAME>) { return combine(partial); }
  SHORTHAND(+=, plus)
  SHORTHAND(*=, multiplies)
  SHORTHAND(&=, bit_and)
  SHORTHAND(|=, bit_or)
  SHORTHAND(^=, bit_xor)
  reducer& operator++() { return *this += T(1); }
  void operator++(int) { *this += T(1); }

  void __finish(T* target) {
    if constexpr (__number<T> && __has_usual_identity<Operation, T>) {
      T total = reduce_over_group(group<3>(), is_empty ? this->identity() : value(), Operation());
      if (__local_linear_id<3>() == 0) __combine_into(target, total);
    } else {
      struct Partial { Bits bits; bool is_empty; };
      Partial total = reduce_over_group(group<3>(), Partial{gathered, is_empty},
          [this](Partial a, Partial b) {
            if (a.is_empty || b.is_empty) return a.is_empty ? b : a;
            T both = apply(__builtin_bit_cast(T, a.bits), __builtin_bit_cast(T, b.bits));
            return Partial{__builtin_bit_cast(Bits, both), false};
          });
      if (__local_linear_id<3>() == 0 && !total.is_empty)
        __combine_into(target, __builtin_bit_cast(T, total.bits));
    }
  }

  void __combine_into(T* target, T mine) requires (has_separate_parts) {
    using Part = typename T::value_type;
    reducer<Part, decltype(__for_any_type(Operation()))> each;
    if constexpr (__complex_number<T>) {
      each.__combine_into((Part*)target, mine.real());
      each.__combine_into((Part*)target + 1, mine.imag());
    } else
      for (int i = 0; i < T::__count; ++i) each.__combine_into((Part*)target + i, mine[i]);
  }
  void __combine_into(T* target, T mine) requires (!has_separate_parts && !fits_atomic) {
    __atomic<unsigned> lock{&__reduction_lock.get(), __in_device};
    while (lock.exchange(1)) {}
    atomic_fence(memory_order::acquire, memory_scope::device);
    *target = apply(*target, mine);
    atomic_fence(memory_order::release, memory_scope::device);
    lock.store(0);
  }
  void __combine_into(T* target, T mine) requires (!has_separate_parts && fits_atomic) {
    if (alignof(T) < sizeof(T) && (size_t)target % sizeof(T)) __intrinsic<void>("trap");
    __atomic<T> whole{target, __in_device};
    if constexpr (sizeof(T) == 1) {
      // The smallest atomic operation takes two bytes; the other one is written back unchanged.
      int shift = 8 * ((size_t)target & 1);
      __atomic<unsigned short>{(unsigned short*)((char*)target - shift / 8), __in_device}.update(
          [&](unsigned short old) {
            T result = apply(__builtin_bit_cast(T, Bits(old >> shift)), mine);
            return (old & ~(0xff << shift)) | __builtin_bit_cast(Bits, result) << shift;
          });
    } else if constexpr (__number<T> && is<plus>) whole.fetch_add(mine);
    else if constexpr (__number<T> && is<minimum>) whole.fetch_min(mine);
    else if constexpr (__number<T> && is<maximum>) whole.fetch_max(mine);
    else if constexpr (__integer<T> && is<bit_and>) whole.fetch_and(mine);
    else if constexpr (__integer<T> && is<bit_or>) whole.fetch_or(mine);
    else if constexpr (__integer<T> && is<bit_xor>) whole.fetch_xor(mine);
    else whole.update([&](T old) { return apply(old, mine); });
  }
};

template <class T, class Operation, size_t Count> class __array_reducer {
  reducer<T, Operation> elements[Count];

public:
  using value_type = T;
  using binary_operation = Operation;
  static constexpr int dimensions = 1;
  T identity() const { return elements[0].identity(); }
  void __use_operation(const Operation* given) {
    for (auto& each : elements) each.__use_operation(given);
  }
  void __use_identity(const T* given) {
    for (auto& each : elements) each.__use_identity(given);
  }
  reducer<T, Operation>& operator[](size_t index) { return elements[index]; }
  void __finish(T* target) {
    for (size_t i = 0; i < Count; ++i) elements[i].__finish(target + i);
  }
};

// What the host hands to `parallel_for`. The compiler reads the reduction off this type.
template <class Reducer, bool HasIdentity, bool HasProperties> struct __reduction {};

#define REDUCTIONS(...) \
  HEAD __reduction<REDUCER, false, false> reduction(__VA_ARGS__, Operation); \
  HEAD requires (!__is_convertible(Operation, T)) \
  __reduction<REDUCER, false, true> reduction(__VA_ARGS__, Operation, __anything); \
  HEAD __reduction<REDUCER, true, false> reduction(__VA_ARGS__, std::remove_cv_t<T>, Operation); \
  HEAD __reduction<REDUCER, true, true> \
  reduction(__VA_ARGS__, std::remove_cv_t<T>, Operation, __anything);

#define HEAD template <class T, class Operation, auto N = 1>
#define REDUCER reducer<T, Operation>
REDUCTIONS(T*)
REDUCTIONS(const buffer<T, N>&, __anything)
#undef REDUCER
#define REDUCER __array_reducer<T, Operation, N>
REDUCTIONS(span<T, N>)

}
