#define IS(NAME) (__is_same(Operation, NAME<void>) || __is_same(Operation, NAME<T>))
#define IS_LOGICAL(NAME) (IS(NAME) || IS(std::NAME))

namespace sycl {

template <class Operation, class T, class Element = T> constexpr T __usual_identity() {
  using limits = std::numeric_limits<Element>;
  if constexpr (IS(plus)) return T(0);
  else if constexpr (__is_vector<Element>)
    return __usual_identity<Operation, T, typename T::value_type>();
  else if constexpr (IS(multiplies) || IS_LOGICAL(logical_and)) return T(1);
  else if constexpr (IS(bit_and)) return T(Element(-1));
  else if constexpr (IS(minimum))
    return T(limits::has_infinity ? limits::infinity() : limits::max());
  else if constexpr (IS(maximum))
    return T(limits::has_infinity ? -limits::infinity() : limits::lowest());
  else return T(0);
}

template <class Operation, class T, class Element = T> constexpr bool __has_identity() {
  if constexpr (__complex_number<T>) return IS(plus);
  else if constexpr (__is_vector<Element>)
    return __has_identity<Operation, T, typename T::value_type>();
  else return std::numeric_limits<Element>::is_specialized &&
      (IS(plus) || IS(multiplies) || IS(minimum) || IS(maximum) ||
       (std::numeric_limits<Element>::is_integer && (IS(bit_and) || IS(bit_or) || IS(bit_xor))) ||
       IS_LOGICAL(logical_and) || IS_LOGICAL(logical_or));
}
template <class Operation, class T>
inline constexpr bool __has_usual_identity = __has_identity<Operation, T>();

// A program may specialise these two.
template <class Operation, class T> struct has_known_identity
    : std::bool_constant<__has_usual_identity<Operation, std::remove_cv_t<T>>> {};
template <class Operation, class T> struct known_identity {
  static_assert(has_known_identity<Operation, T>::value,
                "this operation has no known identity for this type; pass an initial value");
  static constexpr T value = __usual_identity<Operation, std::remove_cv_t<T>>();
};

template <class Operation, class T>
inline constexpr bool has_known_identity_v = has_known_identity<Operation, T>::value;
template <class Operation, class T>
inline constexpr T known_identity_v = known_identity<Operation, T>::value;

}
