// <numeric>

namespace std {

template <class Out, class T> constexpr void iota(Out first, Out last, T value) {
  for (; first != last; ++first, ++value) *first = value;
}
template <class In, class T, class Operation = plus<>>
constexpr T accumulate(In first, In last, T total, Operation operation = Operation()) {
  for (; first != last; ++first) total = operation(static_cast<T&&>(total), *first);
  return total;
}

// Four at a time, as libstdc++ does: the order decides how a floating sum rounds.
template <class In, class T, class Operation = plus<>>
constexpr T reduce(In first, In last, T total, Operation operation = Operation()) {
  for (; last - first >= 4; first += 4) {
    T low = operation(first[0], first[1]), high = operation(first[2], first[3]);
    T both = operation(low, high);
    total = operation(total, both);
  }
  for (; first != last; ++first) total = operation(total, *first);
  return total;
}
template <class In> constexpr auto reduce(In first, In last) {
  return std::reduce(first, last, typename iterator_traits<In>::value_type());
}

template <class In, class Other, class T, class Add = plus<>, class Multiply = multiplies<>>
constexpr T inner_product(In first, In last, Other other, T total, Add add = Add(),
                          Multiply multiply = Multiply()) {
  for (; first != last; ++first, ++other)
    total = add(static_cast<T&&>(total), multiply(*first, *other));
  return total;
}

// Widened first: the lowest `int` has a magnitude only in a larger or an unsigned type.
template <class Result, class T> constexpr make_unsigned_t<Result> __magnitude(T x) {
  static_assert(__integer<T> && !__is_same(T, bool), "'gcd' and 'lcm' take integers");
  make_unsigned_t<Result> wide = x;
  return x < 0 ? 0 - wide : wide;
}
template <class A, class B, class T = common_type_t<A, B>> constexpr T gcd(A a, B b) {
  auto divisor = __magnitude<T>(a), rest = __magnitude<T>(b);
  while (rest != 0) divisor = std::exchange(rest, divisor % rest);
  return divisor;
}
template <class A, class B, class T = common_type_t<A, B>> constexpr T lcm(A a, B b) {
  auto first = __magnitude<T>(a), second = __magnitude<T>(b);
  return first == 0 || second == 0 ? 0 : first / std::gcd(first, second) * second;
}

}
