// The library's own classes of types. They take unqualified types, and count `half` as floating.

template <class T> inline constexpr bool __floating =
    __is_same(T, float) || __is_same(T, double) || __is_same(T, _Float16);

template <class T> inline constexpr bool __integer =
    __is_same(T, int) || __is_same(T, unsigned) || __is_same(T, long) ||
    __is_same(T, unsigned long) || __is_same(T, long long) || __is_same(T, unsigned long long) ||
    __is_same(T, short) || __is_same(T, unsigned short) || __is_same(T, char) ||
    __is_same(T, signed char) || __is_same(T, unsigned char) || __is_same(T, bool);

template <class T> inline constexpr bool __number = __integer<T> || __floating<T>;

template <bool Condition, class A, class B> struct __choice { using type = A; };
template <class A, class B> struct __choice<false, A, B> { using type = B; };
template <bool Condition, class A, class B>
using __either = typename __choice<Condition, A, B>::type;

template <size_t Bytes> using __unsigned_of =
    __either<Bytes == 1, unsigned char,
             __either<Bytes == 2, unsigned short, __either<Bytes == 4, unsigned, unsigned long>>>;
template <size_t Bytes> using __signed_of =
    __either<Bytes == 1, signed char, __either<Bytes == 2, short, __either<Bytes == 4, int, long>>>;

template <class T, class... Rest> inline constexpr bool __alike = (__is_same(T, Rest) && ...);

// The type in which <cmath> computes for these arguments.
template <class... T> using __promoted =
    __either<((__is_same(T, float) || __is_same(T, _Float16)) && ...), float, double>;
