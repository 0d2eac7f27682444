// The tags that make `optional` and `variant` construct their value where it is to live.

namespace std {

struct in_place_t { explicit in_place_t() = default; };
inline constexpr in_place_t in_place{};
template <class T> struct in_place_type_t { explicit in_place_type_t() = default; };
template <class T> inline constexpr in_place_type_t<T> in_place_type{};
template <size_t I> struct in_place_index_t { explicit in_place_index_t() = default; };
template <size_t I> inline constexpr in_place_index_t<I> in_place_index{};

// Whether copying, assigning or destroying objects of these types comes down to their bytes.
#define ALL(NAME, ...) template <class... T> inline constexpr bool NAME = ((__VA_ARGS__) && ...);
ALL(__plainly_destroyed, __has_trivial_destructor(T))
ALL(__plainly_copied, __plainly_destroyed<T> && __has_trivial_copy(T))
ALL(__plainly_assigned, __plainly_copied<T> && __has_trivial_assign(T))

template <class T, class... A> constexpr T* construct_at(T* place, A&&... arguments) {
  return ::new (place) T(static_cast<A&&>(arguments)...);
}
template <class T> constexpr void destroy_at(T* place) { place->~T(); }

}
