// What `vector_size` and, if `Extended`, `ext_vector_type` make of a number type.

// Operands are copied first, which loads each with one wide access.
#define EACH(RESULT, ...) \
  RESULT result{}; \
  for (int i = 0; i < N; ++i) result.__lanes[i] = __VA_ARGS__; \
  return result;
#define WITH_NUMBERS(RESULT, OP) \
  template <class S> requires (__number<S> || __is_enum(S)) \
  constexpr RESULT operator OP(S b) const noexcept { return *this OP __all(b); } \
  template <class S> requires (__number<S> || __is_enum(S)) \
  friend constexpr RESULT operator OP(S a, const __vector& b) noexcept { return __all(a) OP b; }
#define ARITHMETIC(OP) \
  template <class U, bool E> requires (sizeof(U) == sizeof(T) && __floating<U> == __floating<T>) \
  constexpr __vector operator OP(__vector<U, N, E> b) const noexcept { \
    __vector a = *this; \
    EACH(__vector, a.__lanes[i] OP T(b.__lanes[i])) \
  } \
  WITH_NUMBERS(__vector, OP) \
  template <class B> constexpr __vector& operator OP##=(const B& b) noexcept { \
    return *this = *this OP b; \
  }
#define TEST(OP) \
  constexpr auto operator OP(__vector b) const noexcept { \
    __vector a = *this; \
    EACH(__mask, a.__lanes[i] OP b.__lanes[i] ? -1 : 0) \
  } \
  WITH_NUMBERS(auto, OP)
#define STEP(OP, BY) \
  constexpr __vector& operator OP() noexcept { return *this += BY; } \
  constexpr __vector operator OP(int) noexcept { return exchange(*this, *this + BY); }
#define LANE(CONST) \
  constexpr CONST T& operator[](long i) CONST noexcept { return __lanes[i]; } \
  template <int I> constexpr CONST T& __pick() CONST noexcept { return __lanes[I]; }

namespace std {

constexpr int __stored_lanes(int lanes) {
  return lanes < 3 ? lanes : 2 * __stored_lanes((lanes + 1) / 2);
}

template <class T, int N, bool Extended> struct alignas(sizeof(T) * __stored_lanes(N)) __vector {
  T __lanes[__stored_lanes(N)];

  using __mask = __vector<__signed_of<sizeof(T)>, N, Extended>;
  static constexpr __vector __all(T value) noexcept { EACH(__vector, value) }

  LANE() LANE(const)
  template <int First, int Second, int... Rest>
  constexpr const __vector<T, 2 + sizeof...(Rest), true> __pick() const noexcept {
    return {__lanes[First], __lanes[Second], __lanes[Rest]...};
  }

  ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/) ARITHMETIC(%)
  ARITHMETIC(&) ARITHMETIC(|) ARITHMETIC(^) ARITHMETIC(<<) ARITHMETIC(>>)
  TEST(==) TEST(!=) TEST(<) TEST(>) TEST(<=) TEST(>=) TEST(&&) TEST(||)
  STEP(++, 1) STEP(--, -1)
  constexpr __vector operator+() const noexcept { return *this; }
  constexpr __vector operator-() const noexcept { EACH(__vector, -__lanes[i]) }
  constexpr __vector operator~() const noexcept { EACH(__vector, ~__lanes[i]) }
  constexpr auto operator!() const noexcept { return *this == 0; }
};

// `test ? a : b`. An extended vector is tested by its sign bits.
template <class C, int N, bool Extended, class A, class B>
constexpr auto __vector_choice(const __vector<C, N, Extended>& test, const A& a, const B& b) {
  if constexpr (__number<A> && __number<B>)
    return __vector_choice(test, __vector<decltype(true ? +a : +b), N, Extended>::__all(a), b);
  else if constexpr (__number<A>) return __vector_choice(test, B::__all(a), b);
  else if constexpr (__number<B>) return __vector_choice(test, a, A::__all(b));
  else {
    using Signed = __signed_of<sizeof(C)>;
    EACH(A, (Extended ? Signed(test[i]) < 0 : test[i] != 0) ? a[i] : b[i])
  }
}

template <class To, class T, int N, bool Extended>
constexpr To __converted_vector(const __vector<T, N, Extended>& from) {
  EACH(To, from[i])
}

}

template <class T, int N, int M, bool Extended, class... I>
constexpr auto __builtin_shufflevector(const std::__vector<T, N, Extended>& a,
                                       const std::__vector<T, M, Extended>& b, I... lanes) {
  return std::__vector<T, sizeof...(I), Extended>{
      (int(lanes) < 0 ? T() : int(lanes) < N ? a[lanes] : b[lanes - N])...};
}
