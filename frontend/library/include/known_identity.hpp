#define IS(NAME) (__is_same(Operation, NAME<void>) || __is_same(Operation, NAME<T>))

namespace sycl {

template <class Operation, class T> inline constexpr bool has_known_identity_v =
    (std::numeric_limits<T>::is_specialized || __is_vector<T>) &&
    (IS(plus) || IS(multiplies) || IS(bit_and) || IS(bit_or) || IS(bit_xor) || IS(logical_and) ||
     IS(logical_or) || IS(minimum) || IS(maximum));

template <class Operation, class T, class Element = T> constexpr T __identity() {
  static_assert(has_known_identity_v<Operation, T>,
                "this operation has no known identity for this type; pass an initial value");
  using limits = std::numeric_limits<Element>;
  if constexpr (__is_vector<Element>) return __identity<Operation, T, typename T::value_type>();
  else if constexpr (IS(multiplies) || IS(logical_and)) return T(1);
  else if constexpr (IS(bit_and)) return T(Element(-1));
  else if constexpr (IS(minimum))
    return T(limits::has_infinity ? limits::infinity() : limits::max());
  else if constexpr (IS(maximum))
    return T(limits::has_infinity ? -limits::infinity() : limits::lowest());
  else return T(0);
}

template <class Operation, class T>
inline constexpr T known_identity_v = __identity<Operation, T>();
template <class Operation, class T> struct known_identity {
  static constexpr T value = __identity<Operation, T>();
};
template <class Operation, class T>
struct has_known_identity : std::bool_constant<has_known_identity_v<Operation, T>> {};

}
