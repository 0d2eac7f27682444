namespace sycl {
template <class T> inline constexpr bool is_group_v = __is_same(T, sub_group) || __non_uniform<T>;
template <int D> inline constexpr bool is_group_v<group<D>> = true;
template <class T> struct is_group : std::bool_constant<is_group_v<T>> {};
}
