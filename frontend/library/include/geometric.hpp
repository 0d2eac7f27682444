// Each takes floating scalars, or a `vec` or `marray` of them.
#define OPERAND template <class V> requires (__floating<V> || __is_vector<V>)
#define OPERANDS template <class V, class W> requires (__floating<V> || __is_vector<V>)

namespace sycl {

OPERANDS auto dot(V a, W b) {
  if constexpr (__floating<V>) return a * b;
  else {
    static_assert(V::__count == W::__count, "'dot' needs two vectors of one size");
    auto sum = a[0] * b[0];
    for (int i = 1; i < V::__count; ++i) sum += a[i] * b[i];
    return sum;
  }
}

template <class V, class W, class Result = typename V::__vector>
Result cross(V a, W b) {
  static_assert(V::__count == 3 || V::__count == 4, "'cross' needs three or four elements");
  Result result(0);
  result[0] = a[1] * b[2] - a[2] * b[1];
  result[1] = a[2] * b[0] - a[0] * b[2];
  result[2] = a[0] * b[1] - a[1] * b[0];
  return result;
}

// A factor that keeps the sum of squares from overflowing or vanishing; nearly always 1.
template <class T> T __length_scale(T squares) {
  using limits = std::numeric_limits<T>;
  T small = sizeof(T) == 4 ? T(0x1p-66f) : T(0x1p-514);
  T large = sizeof(T) == 4 ? T(0x1p86f) : T(0x1p563);
  return squares > limits::max() ? small : squares < limits::min() ? large : T(1);
}

// Squares of `half`s soon leave its range, but never that of `float`.
template <class V> auto __widened(V p) {
  if constexpr (__is_same(V, _Float16)) return float(p);
  else if constexpr (__floating<V>) return p;
  else if constexpr (sizeof(p[0]) > 2) return typename V::__vector(p);
  else {
    typename V::template __with<float> wide;
    for (int i = 0; i < V::__count; ++i) wide[i] = p[i];
    return wide;
  }
}

OPERAND auto length(V narrow) {
  auto p = __widened(narrow);
  auto squares = sycl::dot(p, p);
  auto scale = __length_scale(squares);
  if (scale != 1) squares = sycl::dot(p * scale, p * scale);
  return decltype(sycl::dot(narrow, narrow))(sycl::sqrt(squares) * (1 / scale));
}

// A vector's own operators would fuse with the caller's arithmetic.
template <class V, class W> auto __difference(V a, W b) {
  decltype(a - b) result = a - b;
  if constexpr (__is_vector<V> && __is_vector<W>)
    for (int i = 0; i < V::__count; ++i) result[i] = a[i] - b[i];
  return result;
}
OPERANDS auto distance(V a, W b) { return sycl::length(__difference(a, b)); }

// Beside infinite elements, the finite ones count for nothing.
template <class V> V __direction_of_infinite(V p) {
  if constexpr (__floating<V>) return sycl::copysign(V(sycl::isinf(p)), p);
  else {
    for (int i = 0; i < V::__count; ++i) p[i] = __direction_of_infinite(p[i]);
    return p;
  }
}

OPERAND auto normalize(V narrow) {
  auto p = __widened(narrow);
  auto squares = sycl::dot(p, p);
  if (auto scale = __length_scale(squares); scale != 1) {
    p *= scale;
    if (sycl::isinf(sycl::dot(p, p))) p = __direction_of_infinite(p);
    squares = sycl::dot(p, p);
  }
  if (squares != 0) p *= sycl::rsqrt(squares);
  if constexpr (__floating<V>) return V(p);
  else {
    typename V::__vector result;
    for (int i = 0; i < V::__count; ++i) result[i] = p[i];
    return result;
  }
}

OPERAND float fast_length(V p) { return native::sqrt(sycl::dot(p, p)); }
OPERANDS float fast_distance(V a, W b) { return sycl::fast_length(__difference(a, b)); }
OPERAND auto fast_normalize(V p) {
  float squares = sycl::dot(p, p);
  float factor = squares == 0 ? 1.0f : native::rsqrt(squares);
  if constexpr (__floating<V>) return p * factor;
  else {
    typename V::__vector result;
    for (int i = 0; i < V::__count; ++i) result[i] = p[i] * factor;
    return result;
  }
}

}
