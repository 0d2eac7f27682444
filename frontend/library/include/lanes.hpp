// What `vec` and `marray` share: their elements, and the operators on each. Vectors are passed
// by value here and elsewhere: a whole copy keeps their alignment, and so becomes one wide access.

namespace sycl {

template <class T, class = void> inline constexpr bool __is_vector = false;
template <class T> inline constexpr bool __is_vector<T, typename T::__has_lanes> = true;

template <class T, class = void> inline constexpr int __width = 1;
template <class T> inline constexpr int __width<T, typename T::__has_lanes> = T::__count;

// Element `i` of an argument that goes with a `V`: a vector's own, or a scalar that all share.
template <class V, class T, class A> constexpr T __lane(const A& operand, int i) {
  if constexpr (__is_same(A, V)) return operand.__data[i];
  else if constexpr (__is_vector<A>) {
    static_assert(A::__count == V::__count, "these vectors differ in their number of elements");
    return operand[i];
  } else return operand;
}

template <class Self, class T, int N, int Stored> class __lanes {
public:
  T __data[Stored];

  using __has_lanes = void;
  using __vector = Self;
  using value_type = T;
  static constexpr int __count = N;
  static constexpr bool __in_pairs = N % 2 == 0 && (__is_same(T, _Float16) || __brain_float<T>);

  static constexpr size_t size() noexcept { return N; }
  constexpr T& operator[](size_t i) { return __data[i]; }
  constexpr const T& operator[](size_t i) const { return __data[i]; }

// Templates, as in DPC++, so that an operator of the user's for the same types is preferred.
#define YIELDING template <class = void>
#define MAKE(TYPE, VALUE) { \
    TYPE result; \
    for (int i = 0; i < N; ++i) result.__data[i] = VALUE; \
    return result; \
  }
#define IN_PAIRS(...) if constexpr (__in_pairs) if (__has_instructions_for<T>()) return __VA_ARGS__;
#define PACKED_ARITHMETIC(OP, NAME) ARITHMETIC(OP, __##NAME, IN_PAIRS(__packed_##NAME(a, b)))
#define ARITHMETIC(OP, NAME, ...) \
  static constexpr Self NAME(Self a, Self b) { \
    __VA_ARGS__ \
    for (int i = 0; i < N; ++i) a.__data[i] OP##= b.__data[i]; \
    return a; \
  } \
  YIELDING friend constexpr Self operator OP(Self a, Self b) { return NAME(a, b); } \
  YIELDING friend constexpr Self operator OP(Self a, T b) { return NAME(a, Self(b)); } \
  YIELDING friend constexpr Self operator OP(T a, Self b) { return NAME(Self(a), b); } \
  YIELDING constexpr Self& operator OP##=(Self b) { return self() = NAME(self(), b); } \
  YIELDING constexpr Self& operator OP##=(T b) { return self() = NAME(self(), Self(b)); } \
  template <class A> requires (N == 1 && __is_vector<A> && __width<A> == 1 && !__is_same(A, Self)) \
  constexpr Self& operator OP##=(const A& b) { return *this OP##= T(b[0]); }
#define RELATION(OP) \
  YIELDING friend auto operator OP(Self a, Self b) \
      MAKE(typename Self::__mask, a.__data[i] OP b.__data[i] ? Self::__true : 0) \
  YIELDING friend auto operator OP(Self a, T b) { return a OP Self(b); } \
  YIELDING friend auto operator OP(T a, Self b) { return Self(a) OP b; }

  PACKED_ARITHMETIC(+, add) PACKED_ARITHMETIC(-, subtract) PACKED_ARITHMETIC(*, multiply)
  ARITHMETIC(/, __divide)
  ARITHMETIC(%, __remainder) ARITHMETIC(&, __and) ARITHMETIC(|, __or) ARITHMETIC(^, __xor)
  ARITHMETIC(<<, __shift_left) ARITHMETIC(>>, __shift_right)
  RELATION(==) RELATION(!=) RELATION(<) RELATION(>) RELATION(<=) RELATION(>=)
  RELATION(&&) RELATION(||)

  YIELDING friend constexpr Self operator+(Self a) { return a; }
  YIELDING friend Self operator-(Self a) { IN_PAIRS(__packed_negate(a)) MAKE(Self, -a.__data[i]) }
  YIELDING friend Self operator~(Self a) MAKE(Self, ~a.__data[i])
  YIELDING friend auto operator!(Self a) { return a == T(0); }
  Self& operator++() { return *this += T(1); }
  Self& operator--() { return *this -= T(1); }
  Self operator++(int) { Self old = self(); ++*this; return old; }
  Self operator--(int) { Self old = self(); --*this; return old; }

protected:
  constexpr Self& self() { return static_cast<Self&>(*this); }
  constexpr void fill(T value) {
    for (int i = 0; i < N; ++i) __data[i] = value;
  }

  // A constructor's arguments are scalars, or vectors that give all their elements.
  template <class A> constexpr void append(int& next, const A& part) {
    if constexpr (!__is_class(A)) __data[next++] = static_cast<T>(part);
    else if constexpr (!__is_vector<A>) __data[next++] = part;
    else for (int i = 0; i < A::__count; ++i) __data[next++] = T(part[i]);
  }
};

}
