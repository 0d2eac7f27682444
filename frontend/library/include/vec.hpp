namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3, r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

// Three elements take the room of four.
template <int N> inline constexpr int __stored = N == 3 ? 4 : N;
template <size_t Bytes> inline constexpr size_t __vec_alignment = (Bytes < 64 ? Bytes : 64);

template <class T, int N>
class alignas(__vec_alignment<sizeof(T) * __stored<N>>) vec
    : public __lanes<vec<T, N>, T, N, __stored<N>> {
  static_assert(N == 1 || N == 2 || N == 3 || N == 4 || N == 8 || N == 16,
                "a vec has 1, 2, 3, 4, 8 or 16 elements");
  using lanes = __lanes<vec<T, N>, T, N, __stored<N>>;

public:
  using element_type = T;
  template <class U> using __with = vec<U, N>;
  using __mask = vec<__signed_of<sizeof(T)>, N>;
  static constexpr int __true = -1;

  vec() = default;
  explicit constexpr vec(T value) : lanes() { this->fill(value); }
  template <class... A> requires (__fills<T, N, A...>) constexpr vec(const A&... parts) : lanes() {
    int next = 0;
    (this->append(next, parts), ...);
  }
  constexpr vec& operator=(T value) { return *this = vec(value); }
  constexpr operator T() const requires (N == 1) { return this->__data[0]; }

  static constexpr size_t byte_size() { return sizeof(T) * __stored<N>; }
  static constexpr size_t get_size() { return byte_size(); }
  static constexpr size_t get_count() { return N; }

#define ELEMENT(NAME, I) \
  constexpr T& NAME() { return swizzle<I>(); } \
  constexpr const T& NAME() const { return swizzle<I>(); }
  ELEMENT(x, 0) ELEMENT(y, 1) ELEMENT(z, 2) ELEMENT(w, 3)

#define CHECK static_assert(((I >= 0 && I < __stored<N>) && ...), "this vec has no such element");
  template <int... I> constexpr decltype(auto) swizzle() {
    CHECK
    if constexpr (sizeof...(I) == 1) return this->__data[(I + ...)];
    else return __swizzle<T, I...>(this->__data, vec(*this).__data);
  }
  template <int... I> constexpr decltype(auto) swizzle() const {
    CHECK
    if constexpr (sizeof...(I) == 1) return this->__data[(I + ...)];
    else {
      vec whole = *this;
      return vec<T, sizeof...(I)>(whole.__data[I]...);
    }
  }

#define HALF(NAME, FIRST, STEP, CONST) \
  decltype(auto) NAME() CONST { \
    constexpr int f = FIRST, s = STEP; \
    if constexpr (N <= 2) return swizzle<f>(); \
    else if constexpr (N <= 4) return swizzle<f, f + s>(); \
    else if constexpr (N == 8) return swizzle<f, f + s, f + 2 * s, f + 3 * s>(); \
    else return swizzle<f, f + s, f + 2 * s, f + 3 * s, f + 4 * s, f + 5 * s, f + 6 * s, \
        f + 7 * s>(); \
  }
#define HALVES(CONST) \
  HALF(lo, 0, 1, CONST) HALF(hi, __stored<N> / 2, 1, CONST) \
  HALF(even, 0, 2, CONST) HALF(odd, 1, 2, CONST)
  HALVES() HALVES(const)

  template <class U, rounding_mode Mode = rounding_mode::automatic> vec<U, N> convert() const {
    vec whole = *this;
    vec<U, N> result;
    for (int i = 0; i < N; ++i) result.__data[i] = __convert<U, Mode>(whole.__data[i]);
    return result;
  }
  template <class Vector> Vector as() const {
    static_assert(sizeof(Vector) == sizeof(vec), "'as' needs a type of the same size");
    return __builtin_bit_cast(Vector, *this);
  }

  template <class Pointer> void load(size_t offset, Pointer from) {
    for (int i = 0; i < N; ++i) this->__data[i] = from[offset * N + i];
  }
  template <class Pointer> void store(size_t offset, Pointer to) const {
    for (int i = 0; i < N; ++i) to[offset * N + i] = this->__data[i];
  }
};
template <class T, class... Rest> requires (__alike<T, Rest...> && !__is_vector<T>)
vec(T, Rest...) -> vec<T, sizeof...(Rest) + 1>;

}
