// The relational and integer functions whose types follow no common pattern.

namespace sycl {

// A `vec` is true where an element's top bit is set; an `marray<bool>` where it is true.
template <class V> bool __is_set(const V& mask, int i) {
  if constexpr (__is_same(typename V::value_type, bool)) return mask[i];
  else return mask[i] >> (8 * sizeof(mask[i]) - 1) != 0;
}

template <class V> auto any(const V& mask) {
  if constexpr (__is_vector<V>) {
    bool found = false;
    for (int i = 0; i < V::__count; ++i) found |= __is_set(mask, i);
    return __either<V::__true == 1, bool, int>(found);
  } else if constexpr (__is_same(V, bool)) return mask;
  else return mask < 0;
}

template <class V> auto all(const V& mask) {
  if constexpr (__is_vector<V>) {
    bool every = true;
    for (int i = 0; i < V::__count; ++i) every &= __is_set(mask, i);
    return __either<V::__true == 1, bool, int>(every);
  } else return sycl::any(mask);
}

template <class A, class B, class Mask> auto select(const A& a, const B& b, const Mask& mask) {
  if constexpr (__is_vector<A>) {
    typename A::__vector result;
    for (int i = 0; i < A::__count; ++i) result[i] = __is_set(mask, i) ? b[i] : a[i];
    return result;
  } else return mask ? b : a;
}

template <class High, class Low> auto upsample(const High& high, const Low& low) {
  if constexpr (__is_vector<High>) {
    typename High::template __with<decltype(sycl::upsample(high[0], low[0]))> result;
    for (int i = 0; i < High::__count; ++i) result[i] = sycl::upsample(high[i], low[i]);
    return result;
  } else {
    using Bits = __unsigned_of<2 * sizeof(High)>;
    using Result = __either<(High(-1) < 0), __signed_of<sizeof(Bits)>, Bits>;
    return Result(Bits(high) << 8 * sizeof(High) | __unsigned_of<sizeof(High)>(low));
  }
}

template <class Code> requires (__integer<Code> || __is_vector<Code>) auto nan(const Code&) {
  if constexpr (__is_vector<Code>) {
    auto element = sycl::nan(typename Code::value_type());
    return typename Code::template __with<decltype(element)>(element);
  } else {
    using T = __either<sizeof(Code) == 2, _Float16, __either<sizeof(Code) == 4, float, double>>;
    return T(__builtin_nanf(""));
  }
}
// For a class that converts to one of these.
inline _Float16 nan(unsigned short code) { return nan<unsigned short>(code); }
inline float nan(unsigned code) { return nan<unsigned>(code); }
inline double nan(unsigned long code) { return nan<unsigned long>(code); }

}
