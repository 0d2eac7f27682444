// The library's own classes of types. They take unqualified types, and count `half` as floating.

// Specializations are read once; a chain of tests would be checked again for each type.
#define IS(KIND, T) template <> inline constexpr bool KIND<T> = true;
template <class T> inline constexpr bool __floating = false;
IS(__floating, float) IS(__floating, double) IS(__floating, _Float16)

template <class T> inline constexpr bool __integer = false;
#define BOTH_SIGNS(T) IS(__integer, signed T) IS(__integer, unsigned T)
BOTH_SIGNS(int) BOTH_SIGNS(long) BOTH_SIGNS(long long) BOTH_SIGNS(short) BOTH_SIGNS(char)
IS(__integer, char) IS(__integer, bool)
IS(__integer, char8_t) IS(__integer, char16_t) IS(__integer, char32_t) IS(__integer, wchar_t)

template <class T> inline constexpr bool __number = __integer<T> || __floating<T>;

// These know a class by a member, so that asking never loads its header.
template <class T, class = void> inline constexpr bool __complex_number = false;
template <class T> inline constexpr bool __complex_number<T, typename T::__is_complex> = true;
template <class T, class = void> inline constexpr bool __brain_float = false;
template <class T> inline constexpr bool __brain_float<T, typename T::__is_bfloat16> = true;

template <class T, class = void> inline constexpr bool __non_uniform = false;
template <class T> inline constexpr bool __non_uniform<T, typename T::__is_non_uniform> = true;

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

// The type in which <cmath> computes for these arguments. A `half` selects the `float` overload.
template <class... T> using __promoted =
    __either<(__is_same(T, float) && ...) ||
             ((__is_same(T, _Float16) || ...) && !(__is_same(T, double) || ...)), float, double>;
