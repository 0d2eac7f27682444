// A group moves one run of memory to or from its work-items' private arrays.

namespace sycl::ext::oneapi::experimental {

enum class data_placement_enum { blocked, striped };
struct data_placement_key {
  static constexpr int __rank = 30;
  template <data_placement_enum Placement>
  using value_t = __setting<data_placement_key, data_placement_enum, Placement>;
};
template <data_placement_enum Placement>
inline constexpr data_placement_key::value_t<Placement> data_placement{};
inline constexpr auto data_placement_blocked = data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped = data_placement<data_placement_enum::striped>;

struct contiguous_memory_key {
  static constexpr int __rank = 31;
  using value_t = __setting<contiguous_memory_key>;
};
inline constexpr contiguous_memory_key::value_t contiguous_memory{};

struct full_group_key {
  static constexpr int __rank = 32;
  using value_t = __setting<full_group_key>;
};
inline constexpr full_group_key::value_t full_group{};

struct alignment_key {
  static constexpr int __rank = 33;
  template <int Bytes> using value_t = __setting<alignment_key, int, Bytes>;
};
template <int Bytes> inline constexpr alignment_key::value_t<Bytes> alignment{};

template <class... P> inline constexpr bool __is_striped =
    __is_among<data_placement_key::value_t<data_placement_enum::striped>, P...>;
template <class P> inline constexpr size_t __promised_alignment = 0;
template <int Bytes>
inline constexpr size_t __promised_alignment<__setting<alignment_key, int, Bytes>> = Bytes;

// A work-item's `N` elements in the run that begins at `start`.
template <size_t N, class Iterator, class... P> struct __share {
  static_assert(N != dynamic_extent, "group_load and group_store need a span of a fixed extent");
  Iterator start;
  size_t member, members;

  decltype(auto) operator[](size_t i) const {
    return start[__is_striped<P...> ? member + i * members : member * N + i];
  }
  template <class T> void load(T* to) const { for (size_t i = 0; i < N; ++i) to[i] = (*this)[i]; }
  template <class T> void store(T* from) const {
    for (size_t i = 0; i < N; ++i) (*this)[i] = from[i];
  }
};

// Where they are neighbours and the alignment is promised, wide accesses move them together.
template <size_t N, class E, class... P>
  requires (N != dynamic_extent && !__is_striped<P...> &&
            (0 + ... + __promised_alignment<P>) > alignof(E))
struct __share<N, E*, P...> {
  static constexpr size_t bits = N * sizeof(E) | (0 + ... + __promised_alignment<P>) | 16;
  struct alignas(bits & -bits) alignas(E) Block { std::remove_cv_t<E> elements[N]; };
  E* start;
  size_t member, members;

  template <class T> void load(T* to) const {
    Block block = ((const Block*)start)[member];
    for (size_t i = 0; i < N; ++i) to[i] = block.elements[i];
  }
  template <class T> void store(T* from) const {
    Block block;
    for (size_t i = 0; i < N; ++i) block.elements[i] = from[i];
    ((Block*)start)[member] = block;
  }
};

#define SHARE(ITERATOR, START) \
  __share<N, ITERATOR, P...>{START, g.get_local_linear_id(), g.get_local_linear_range()}

template <class Group, class In, class T, size_t N, class... P>
void group_load(Group g, In from, span<T, N> to, properties<P...> = {}) {
  g.__barrier();
  SHARE(In, from).load(to.data());
  g.__barrier();
}
template <class Group, class T, size_t N, class Out, class... P>
void group_store(Group g, span<T, N> from, Out to, properties<P...> = {}) {
  g.__barrier();
  SHARE(Out, to).store(from.data());
  g.__barrier();
}

// A `vec` takes several elements, unless those are vectors themselves.
#define HAS_SCALARS(ITERATOR) \
  (!__is_vector<std::remove_cvref_t<decltype(std::declval<ITERATOR>()[0])>>)
template <class Group, class In, class T, int N, class... P> requires HAS_SCALARS(In)
void group_load(Group g, In from, vec<T, N>& to, properties<P...> how = {}) {
  experimental::group_load(g, from, span<T, N>(&to[0], N), how);
}
template <class Group, class T, int N, class Out, class... P> requires HAS_SCALARS(Out)
void group_store(Group g, const vec<T, N>& from, Out to, properties<P...> how = {}) {
  experimental::group_store(g, span<const T, N>(&from[0], N), to, how);
}

template <class Group, class In, class T, class... P>
void group_load(Group g, In from, T& to, properties<P...> how = {}) {
  experimental::group_load(g, from, span<T, 1>(&to, 1), how);
}
template <class Group, class T, class Out, class... P>
void group_store(Group g, const T& from, Out to, properties<P...> how = {}) {
  experimental::group_store(g, span<const T, 1>(&from, 1), to, how);
}

}
