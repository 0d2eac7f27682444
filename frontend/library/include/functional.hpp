#define FUNCTOR(NAME, RESULT, OP) \
  template <class T = void> struct NAME { \
    constexpr RESULT operator()(const T& a, const T& b) const { return a OP b; } \
  }; \
  template <> struct NAME<void> { \
    template <class A, class B> constexpr decltype(auto) operator()(A&& a, B&& b) const { \
      return static_cast<A&&>(a) OP static_cast<B&&>(b); \
    } \
  };
#define UNARY(NAME, RESULT, OP) \
  template <class T = void> struct NAME { \
    constexpr RESULT operator()(const T& a) const { return OP a; } \
  }; \
  template <> struct NAME<void> { \
    template <class A> constexpr decltype(auto) operator()(A&& a) const { \
      return OP static_cast<A&&>(a); \
    } \
  };

namespace std {
FUNCTOR(plus, T, +)
FUNCTOR(minus, T, -)
FUNCTOR(multiplies, T, *)
FUNCTOR(divides, T, /)
FUNCTOR(modulus, T, %)
FUNCTOR(bit_and, T, &)
FUNCTOR(bit_or, T, |)
FUNCTOR(bit_xor, T, ^)
FUNCTOR(logical_and, bool, &&)
FUNCTOR(logical_or, bool, ||)
FUNCTOR(equal_to, bool, ==)
FUNCTOR(not_equal_to, bool, !=)
FUNCTOR(less, bool, <)
FUNCTOR(less_equal, bool, <=)
FUNCTOR(greater, bool, >)
FUNCTOR(greater_equal, bool, >=)
UNARY(negate, T, -)
UNARY(bit_not, T, ~)
UNARY(logical_not, bool, !)
}

namespace sycl {

using std::plus, std::multiplies, std::bit_and, std::bit_or, std::bit_xor;

// Unlike the standard library's, these give a `T`.
FUNCTOR(logical_and, T, &&)
FUNCTOR(logical_or, T, ||)

template <bool Larger, class A, class B> constexpr auto __extreme(const A& a, const B& b) {
  if constexpr (!__is_vector<A>) return (Larger ? a < b : b < a) ? b : a;
  else return Larger ? sycl::max(a, b) : sycl::min(a, b);
}
#define EXTREME(NAME, LARGER) \
  template <class T = void> struct NAME { \
    constexpr T operator()(const T& a, const T& b) const { return __extreme<LARGER>(a, b); } \
  }; \
  template <> struct NAME<void> { \
    template <class A, class B> constexpr auto operator()(const A& a, const B& b) const { \
      return __extreme<LARGER>(a, b); \
    } \
  };
EXTREME(minimum, false)
EXTREME(maximum, true)

namespace ext::oneapi {
using std::plus, std::multiplies, std::bit_and, std::bit_or, std::bit_xor;
using sycl::minimum, sycl::maximum;
}

}
