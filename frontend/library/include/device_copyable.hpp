namespace sycl {

// A program may specialise it.
template <class T> struct is_device_copyable : std::bool_constant<__is_trivially_copyable(T)> {};
template <class T> inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

template <class T> struct is_device_copyable<const T> : is_device_copyable<T> {};
template <class T, size_t N> struct is_device_copyable<std::array<T, N>>
    : std::bool_constant<N == 0 || is_device_copyable_v<T>> {};
template <class A, class B> struct is_device_copyable<std::pair<A, B>>
    : std::bool_constant<is_device_copyable_v<A> && is_device_copyable_v<B>> {};
template <class T> struct is_device_copyable<std::optional<T>> : is_device_copyable<T> {};
template <class... T> struct is_device_copyable<std::variant<T...>>
    : std::bool_constant<(is_device_copyable_v<T> && ...)> {};
template <class... T> struct is_device_copyable<std::tuple<T...>>
    : std::bool_constant<(is_device_copyable_v<T> && ...)> {};

}
