// A group moves one run of memory to or from its work-items' private arrays.

namespace sycl::ext::oneapi::experimental {

template <int Which> struct __transfer_property {};
inline constexpr __transfer_property<0> data_placement_blocked{};
inline constexpr __transfer_property<1> data_placement_striped{};
inline constexpr __transfer_property<2> contiguous_memory{};
inline constexpr __transfer_property<3> full_group{};

template <size_t N, class... P, class Group> size_t __place_in_run(Group g, size_t i) {
  if constexpr ((__is_same(P, __transfer_property<1>) || ...))
    return g.get_local_linear_id() + i * g.get_local_linear_range();
  else return g.get_local_linear_id() * N + i;
}

template <class Group, class In, class T, size_t N, class... P> requires (N != dynamic_extent)
void group_load(Group g, In from, span<T, N> to, properties<P...> = {}) {
  g.__barrier();
  for (size_t i = 0; i < N; ++i) to[i] = from[__place_in_run<N, P...>(g, i)];
  g.__barrier();
}

template <class Group, class T, size_t N, class Out, class... P> requires (N != dynamic_extent)
void group_store(Group g, span<T, N> from, Out to, properties<P...> = {}) {
  g.__barrier();
  for (size_t i = 0; i < N; ++i) to[__place_in_run<N, P...>(g, i)] = from[i];
  g.__barrier();
}

template <class Group, class In, class T, int N, class... P>
void group_load(Group g, In from, vec<T, N>& to, properties<P...> how = {}) {
  experimental::group_load(g, from, span<T, N>(&to[0], N), how);
}
template <class Group, class T, int N, class Out, class... P>
void group_store(Group g, const vec<T, N>& from, Out to, properties<P...> how = {}) {
  experimental::group_store(g, span<const T, N>(&from[0], N), to, how);
}

template <class Group, class In, class T, class... P> requires (!__is_class(T))
void group_load(Group g, In from, T& to, properties<P...> how = {}) {
  experimental::group_load(g, from, span<T, 1>(&to, 1), how);
}
template <class Group, class T, class Out, class... P> requires (!__is_class(T))
void group_store(Group g, const T& from, Out to, properties<P...> how = {}) {
  experimental::group_store(g, span<const T, 1>(&from, 1), to, how);
}

}
