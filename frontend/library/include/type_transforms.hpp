// The type traits that give a type.

#define ALIAS(NAME) template <class T> using NAME##_t = typename NAME<T>::type;
#define TRANSFORM(NAME, ...) \
  template <class T> struct NAME { using type = __VA_ARGS__; }; ALIAS(NAME)

// The compiler answers this itself for an enumeration.
template <class T> using __underlying_type = typename T::__is_no_enumeration;

namespace std {

template <bool Condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool Condition, class T = void>
using enable_if_t = typename enable_if<Condition, T>::type;

template <bool Condition, class A, class B> struct conditional { using type = A; };
template <class A, class B> struct conditional<false, A, B> { using type = B; };
template <bool Condition, class A, class B>
using conditional_t = typename conditional<Condition, A, B>::type;

template <class... T> struct __make_void { using type = void; };
template <class... T> using void_t = typename __make_void<T...>::type;

TRANSFORM(type_identity, T)
TRANSFORM(add_const, const T)
TRANSFORM(add_volatile, volatile T)
TRANSFORM(add_pointer, remove_reference_t<T>*)
#define REFERABLE __either<__is_same(const volatile T, const volatile void), int, T>
TRANSFORM(add_lvalue_reference, __either<__is_same(REFERABLE, T), REFERABLE&, T>)
TRANSFORM(add_rvalue_reference, __either<__is_same(REFERABLE, T), REFERABLE&&, T>)
TRANSFORM(underlying_type, __underlying_type<T>)

TRANSFORM(remove_const, T)
template <class T> struct remove_const<const T> { using type = T; };
TRANSFORM(remove_volatile, T)
template <class T> struct remove_volatile<volatile T> { using type = T; };
TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<T>>)
TRANSFORM(remove_cvref, remove_cv_t<remove_reference_t<T>>)

TRANSFORM(remove_pointer, T)
template <class T> struct remove_pointer<T*> { using type = T; };
template <class T> struct remove_pointer<T* const> { using type = T; };
template <class T> struct remove_pointer<T* volatile> { using type = T; };
template <class T> struct remove_pointer<T* const volatile> { using type = T; };
TRANSFORM(remove_extent, T)
template <class T> struct remove_extent<T[]> { using type = T; };
template <class T, size_t N> struct remove_extent<T[N]> { using type = T; };
TRANSFORM(remove_all_extents, T)
template <class T> struct remove_all_extents<T[]> { using type = remove_all_extents_t<T>; };
template <class T, size_t N> struct remove_all_extents<T[N]> {
  using type = remove_all_extents_t<T>;
};

template <class T> struct __decayed { using type = __either<__is_function(T), T*, remove_cv_t<T>>; };
template <class T, size_t N> struct __decayed<T[N]> { using type = T*; };
template <class T> struct __decayed<T[]> { using type = T*; };
TRANSFORM(decay, typename __decayed<remove_reference_t<T>>::type)

template <class T, class U> using __as_const_as = conditional_t<__is_same(T, const T), const U, U>;
template <class T, class U> using __qualified_as =
    __as_const_as<T, conditional_t<__is_same(T, volatile T), volatile U, U>>;
template <class T> inline constexpr bool __long_long =
    __is_same(remove_cv_t<T>, long long) || __is_same(remove_cv_t<T>, unsigned long long);
#define WITH_SIGN(SIGN) __qualified_as<T, __either<__long_long<T>, SIGN long long, \
    __either<sizeof(T) == 16, SIGN __int128, __##SIGN##_of<sizeof(T)>>>>
TRANSFORM(make_signed, WITH_SIGN(signed))
TRANSFORM(make_unsigned, WITH_SIGN(unsigned))

// It has no `type` where there is none in common, so that SFINAE can ask.
template <class... T> struct common_type {};
template <class... T> using common_type_t = typename common_type<T...>::type;
template <class A, class B, class = void> struct __common {};
template <class A, class B>
struct __common<A, B, void_t<decltype(true ? declval<A>() : declval<B>())>> {
  using type = decay_t<decltype(true ? declval<A>() : declval<B>())>;
};
template <class Void, class First, class... Rest> struct __common_with {};
template <class First, class... Rest>
struct __common_with<void_t<typename First::type>, First, Rest...>
    : common_type<typename First::type, Rest...> {};
template <class T> struct common_type<T> { using type = decay_t<T>; };
template <class A, class B> struct common_type<A, B>
    : conditional_t<__is_same(A, decay_t<A>) && __is_same(B, decay_t<B>), __common<A, B>,
                    common_type<decay_t<A>, decay_t<B>>> {};
template <class A, class B, class C, class... Rest>
struct common_type<A, B, C, Rest...> : __common_with<void, common_type<A, B>, C, Rest...> {};

template <size_t Size, size_t Alignment = 16> struct aligned_storage {
  struct alignas(Alignment) type { unsigned char bytes[Size]; };
};
template <size_t Size, size_t Alignment = 16>
using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;

}
