namespace std {

template <class T> struct remove_reference { using type = T; };
template <class T> struct remove_reference<T&> { using type = T; };
template <class T> struct remove_reference<T&&> { using type = T; };
template <class T> using remove_reference_t = typename remove_reference<T>::type;

template <class T> T&& declval() noexcept;
template <class T> constexpr remove_reference_t<T>&& move(T&& value) noexcept {
  return static_cast<remove_reference_t<T>&&>(value);
}
template <class T> constexpr T&& forward(remove_reference_t<T>& value) noexcept {
  return static_cast<T&&>(value);
}
template <class T> constexpr T&& forward(remove_reference_t<T>&& value) noexcept {
  return static_cast<T&&>(value);
}
template <class T> constexpr T* addressof(T& value) noexcept {
  if constexpr (!__is_class(T) && !__is_union(T) && !__is_enum(T)) return &value;
  else if constexpr (requires { value.operator&(); } || requires { operator&(value); })
    return (T*)&(const volatile char&)value;
  else return &value;
}
template <class T> constexpr const T& as_const(T& value) noexcept { return value; }

// Converts a pointer to a field, which is an offset or -1, between a class and its base.
constexpr long __moved_member(long offset, long by) noexcept {
  return offset == -1 ? -1 : offset + by;
}

template <class T, class = T> inline constexpr bool __has_own_swap = false;
template <class T> inline constexpr bool __has_own_swap<T, typename T::__swaps_itself> = true;

template <class T> constexpr void swap(T& a, T& b)
noexcept(is_nothrow_move_constructible_v<T> && is_nothrow_move_assignable_v<T>) {
  if constexpr (__has_own_swap<T>) a.swap(b);
  else {
    T old = static_cast<T&&>(a);
    a = static_cast<T&&>(b);
    b = static_cast<T&&>(old);
  }
}
template <class T, size_t N>
constexpr void swap(T (&a)[N], T (&b)[N]) noexcept(is_nothrow_swappable_v<T>) {
  for (size_t i = 0; i < N; ++i) swap(a[i], b[i]);
}
// Finds a type's own `swap`, also from inside a class that has a member of that name.
template <class A, class B> constexpr void __swap(A&& a, B&& b) {
  swap(static_cast<A&&>(a), static_cast<B&&>(b));
}
template <class T, class U = T> constexpr T exchange(T& object, U&& value) {
  T old = static_cast<T&&>(object);
  object = static_cast<U&&>(value);
  return old;
}

template <class To, class From> constexpr To bit_cast(const From& value) noexcept {
  static_assert(sizeof(To) == sizeof(From), "bit_cast needs two types of one size");
  return __builtin_bit_cast(To, value);
}

template <class T, T... I> struct integer_sequence {
  using value_type = T;
  static constexpr size_t size() noexcept { return sizeof...(I); }
};
// Doubling takes time linear in N, where counting down would take its square.
template <class Half, size_t N, bool IsOdd> struct __doubled;
template <class T, T... I, size_t N> struct __doubled<integer_sequence<T, I...>, N, false> {
  using type = integer_sequence<T, I..., T(N + I)...>;
};
template <class T, T... I, size_t N> struct __doubled<integer_sequence<T, I...>, N, true> {
  using type = integer_sequence<T, I..., T(N + I)..., T(2 * N)>;
};
template <class T, size_t N> struct __count_up {
  using type = typename __doubled<typename __count_up<T, N / 2>::type, N / 2, N % 2 == 1>::type;
};
template <class T> struct __count_up<T, 0> {
  using type = integer_sequence<T>;
};
template <class T, T N> using make_integer_sequence = typename __count_up<T, N>::type;
template <size_t... I> using index_sequence = integer_sequence<size_t, I...>;
template <size_t N> using make_index_sequence = make_integer_sequence<size_t, N>;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;

}

namespace sycl {
using std::bit_cast;
}
