// A GPU computes on two `half`s or two `bfloat16`s in one register. Each caller of these functions
// has a portable path with the same results, for other devices and for constant expressions.

namespace sycl {

template <class T> constexpr bool __has_instructions_for() {
  if constexpr (__is_same(T, _Float16)) return __intrinsic<bool>("packed.has.half");
  else return __intrinsic<bool>("packed.has.bfloat16");
}

template <class V> unsigned __pair_of(const V& vector, int i) {
  return __intrinsic<unsigned>("load_pair", vector.__data + 2 * i);
}
template <class V> void __set_pair(V& vector, int i, unsigned pair) {
  __intrinsic<void>("store_pair", vector.__data + 2 * i, pair);
}

// Each takes `bfloat16`s, or vectors with an even number of elements.
#define PACKED(NAME) \
  template <class V, class... Rest> V __packed_##NAME(V x, Rest... rest) { \
    using Bits = unsigned short; \
    if constexpr (__brain_float<V>) { \
      return __builtin_bit_cast(V, __intrinsic<Bits>("packed." #NAME ".bf16", \
          __builtin_bit_cast(Bits, x), __builtin_bit_cast(Bits, rest)...)); \
    } else { \
      for (int i = 0; i < V::__count / 2; ++i) \
        if constexpr (__brain_float<typename V::value_type>) \
          __set_pair(x, i, ON_PAIRS("packed." #NAME ".bf16x2")); \
        else __set_pair(x, i, ON_PAIRS("packed." #NAME ".f16x2")); \
      return x; \
    } \
  }
#define ON_PAIRS(NAME) __intrinsic<unsigned>(NAME, __pair_of(x, i), __pair_of(rest, i)...)
PACKED(add) PACKED(subtract) PACKED(multiply) PACKED(negate)
PACKED(fma) PACKED(fmin) PACKED(fmax) PACKED(fabs)

// To the nearest, ties to even.
template <class To, class From> To __packed_from_floats(From x) {
  To result;
  for (int i = 0; i < To::__count / 2; ++i) {
    float low = x.__data[2 * i], high = x.__data[2 * i + 1];
    if constexpr (__brain_float<typename To::value_type>)
      __set_pair(result, i, __intrinsic<unsigned>("packed.round.bf16x2", low, high));
    else __set_pair(result, i, __intrinsic<unsigned>("packed.round.f16x2", low, high));
  }
  return result;
}

}
