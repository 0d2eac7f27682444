namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3, r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

// Three elements take the room of four.
#define STORED (N + (N == 3))

template <class T, int N>
class alignas(sizeof(T) * N >= 64 ? 64 : sizeof(T) * STORED) vec
    : public __lanes<vec<T, N>, T, N, STORED> {
  static_assert(N <= 4 || N == 8 || N == 16, "a vec has 1, 2, 3, 4, 8 or 16 elements");
  using lanes = __lanes<vec<T, N>, T, N, STORED>;

public:
  using element_type = T;
  template <class U> using __with = vec<U, N>;
  using __mask = vec<__signed_of<sizeof(T)>, N>;
  static constexpr int __true = -1;

  vec() = default;
  explicit constexpr vec(T value) requires (N > 1) : lanes() { this->fill(value); }
  // A swizzle of one element suits a copy too, which wins over these templates.
  template <class = void> constexpr vec(T value) requires (N == 1) : lanes{{value}} {}
  template <class = void> constexpr vec& operator=(T value) { return *this = vec(value); }
  template <class A, class B, class... Rest>
  requires (__width<A> + (__width<B> + ... + __width<Rest>) == N)
  constexpr vec(const A& a, const B& b, const Rest&... rest) : lanes() {
    int next = 0;
    this->append(next, a), (this->append(next, b), ..., this->append(next, rest));
  }
  constexpr operator T() const requires (N == 1) { return this->__data[0]; }

  static constexpr size_t byte_size() noexcept { return sizeof(T) * STORED; }
  static constexpr size_t get_size() { return byte_size(); }
  static constexpr size_t get_count() { return N; }

#define CHECK(CONDITION) static_assert(CONDITION, "this vec has no such element");
#define ELEMENT(NAME, I) \
  constexpr T& NAME() { CHECK(I < N) return this->__data[I]; } \
  constexpr const T& NAME() const { CHECK(I < N) return this->__data[I]; }
  ELEMENT(x, 0) ELEMENT(y, 1) ELEMENT(z, 2) ELEMENT(w, 3)

  // A swizzle is a view, but of a temporary it is a copy, which may outlive that.
#define VIEW(CONST) \
  template <int... I> constexpr auto swizzle() CONST & { \
    CHECK(((I >= 0 && I < STORED) && ...)) \
    if constexpr (sizeof...(I) == 1) return __single_swizzle<T, CONST T&>(this->__data[I]...); \
    else return __swizzle<vec<T, sizeof...(I)>, CONST vec, I...>(this); \
  } \
  template <int I> constexpr CONST T& __named() CONST { CHECK(I < N) return this->__data[I]; }
  VIEW() VIEW(const)
  template <int... I> constexpr auto swizzle() const&& {
    CHECK(((I >= 0 && I < STORED) && ...))
    vec whole = *this;
    if constexpr (sizeof...(I) == 1) return __single_swizzle<T, T>(whole.__data[I]...);
    else return vec<T, sizeof...(I)>(whole.__data[I]...);
  }

#define HALF(NAME, FIRST, STEP) \
  auto NAME() & { return __half_of<FIRST, STEP>(*this); } \
  auto NAME() const& { return __half_of<FIRST, STEP>(*this); } \
  auto NAME() const&& { return __half_of<FIRST, STEP>(static_cast<const vec&&>(*this)); }
  HALF(lo, 0, 1) HALF(hi, STORED / 2, 1) HALF(even, 0, 2) HALF(odd, 1, 2)

  template <class U, rounding_mode Mode = rounding_mode::automatic> vec<U, N> convert() const {
    vec whole = *this;
    if constexpr (__is_same(T, float) && vec<U, N>::__in_pairs && Mode <= rounding_mode::rte)
      if (__has_instructions_for<U>()) return __packed_from_floats<vec<U, N>>(whole);
    vec<U, N> result;
    for (int i = 0; i < N; ++i) result.__data[i] = __convert<U, Mode>(whole.__data[i]);
    return result;
  }
  template <class Vector> Vector as() const {
    static_assert(sizeof(Vector) == sizeof(vec), "'as' needs a type of the same size");
    return __builtin_bit_cast(Vector, *this);
  }

  template <class Pointer> void load(size_t offset, Pointer from) {
    if constexpr (N != 3 && __may_move_whole<Pointer, T>)
      if ((size_t)from.get() % alignof(vec) == 0) {
        *this = ((const vec*)from.get())[offset];
        return;
      }
    for (int i = 0; i < N; ++i) this->__data[i] = from[offset * N + i];
  }
  template <class Pointer> void store(size_t offset, Pointer to) const {
    if constexpr (N != 3 && __may_move_whole<Pointer, T>)
      if ((size_t)to.get() % alignof(vec) == 0) {
        ((vec*)to.get())[offset] = *this;
        return;
      }
    for (int i = 0; i < N; ++i) to[offset * N + i] = this->__data[i];
  }
};
template <class T, class... Rest> requires (__alike<T, Rest...> && !__is_vector<T>)
vec(T, Rest...) -> vec<T, sizeof...(Rest) + 1>;

}
