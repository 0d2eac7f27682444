// The ways to split a sub-group. DPC++ has renamed them, and both sets of names are here.

namespace sycl::ext::oneapi::experimental {

template <class Parent> class ballot_group : public __some_lanes<0> {};
template <class Parent> class fragment : public __some_lanes<0> {};
class opportunistic_group : public __some_lanes<0> {};
template <size_t Size, class Parent> class fixed_size_group : public __some_lanes<Size> {};
template <size_t Size, class Parent> class chunk : public __some_lanes<Size> {
public:
  operator fragment<Parent>() const { return {{this->__mask, this->__group, this->__groups}}; }
};

template <class T> inline constexpr bool is_user_constructed_group_v = __non_uniform<T>;
template <class T> struct is_user_constructed_group : std::bool_constant<__non_uniform<T>> {};
template <class T> inline constexpr bool is_fixed_topology_group_v = __is_same(T, sub_group);
template <int D> inline constexpr bool is_fixed_topology_group_v<group<D>> = true;
template <int D> inline constexpr bool is_fixed_topology_group_v<root_group<D>> = true;
template <class T>
struct is_fixed_topology_group : std::bool_constant<is_fixed_topology_group_v<T>> {};

template <class Parent> __some_lanes<0> __side_of(Parent parent, bool side) {
  if constexpr (__non_uniform<Parent>) {
    unsigned yes = parent.__ballot(side);
    return {side ? yes : parent.__mask & ~yes, side, 2};
  } else {
    static_assert(__is_same(Parent, sub_group),
                  "only a sub_group or a non-uniform group can be split by a condition");
    unsigned all = __intrinsic<unsigned>("ballot", true);
    unsigned yes = __intrinsic<unsigned>("ballot", side);
    return {side ? yes : all & ~yes, side, 2};
  }
}
template <class Parent> ballot_group<Parent> get_ballot_group(Parent parent, bool predicate) {
  return {__side_of(parent, predicate)};
}
template <class Parent> fragment<Parent> binary_partition(Parent parent, bool predicate) {
  return {__side_of(parent, predicate)};
}

template <class Parent> inline constexpr size_t __run_length = __is_same(Parent, sub_group) * 32;
template <size_t N, class P> inline constexpr size_t __run_length<chunk<N, P>> = N;
template <size_t N, class P> inline constexpr size_t __run_length<fixed_size_group<N, P>> = N;

template <size_t Size, class Parent> __some_lanes<Size> __run_in(Parent parent) {
  static_assert(__run_length<Parent> > 0,
                "only a sub_group, a chunk or a fixed_size_group has parts of a fixed size");
  static_assert(Size > 0 && (Size & (Size - 1)) == 0 && Size <= __run_length<Parent>,
                "the size of a part is 1, 2, 4, 8, 16 or 32, and at most that of its parent");
  unsigned size = Size, first = __intrinsic<unsigned>("lane_id") / size * size;
  return {~0u >> (32 - size) << first, parent.get_local_linear_id() / size,
          parent.get_local_linear_range() / size};
}
template <size_t Size, class Parent>
fixed_size_group<Size, Parent> get_fixed_size_group(Parent parent) {
  return {__run_in<Size>(parent)};
}
template <size_t Size, class Parent> chunk<Size, Parent> chunked_partition(Parent parent) {
  return {__run_in<Size>(parent)};
}

#define ACTIVE {{__intrinsic<unsigned>("ballot.active"), 0, 1}}
namespace this_kernel {
inline opportunistic_group get_opportunistic_group() { return ACTIVE; }
}
namespace this_work_item {
inline fragment<sub_group> get_opportunistic_group() { return ACTIVE; }
}

template <class Parent> class tangle_group : public __some_lanes<0> {};
template <class Parent> class tangle : public __some_lanes<0> {};

// lowering/tangles.py finds the lanes.
template <class Parent> __some_lanes<0> __tangle_in(Parent) {
  static_assert(__is_same(Parent, sub_group), "only a sub_group has tangles");
  return {__intrinsic<unsigned>("ballot.tangle"), 0, 1};
}
template <class Parent> tangle_group<Parent> get_tangle_group(Parent parent) {
  return {__tangle_in(parent)};
}
template <class Parent> tangle<Parent> entangle(Parent parent) { return {__tangle_in(parent)}; }

}
