// Groups of some of a sub-group's work-items, under DPC++'s older and newer names.
#pragma once

#include "group.hpp"

namespace sycl {

#define SYCL2PTX_SHUFFLE(NAME, ...)                                                                \
  template <class T> T NAME(detail::some_lanes, T, __VA_ARGS__) { detail::only_in_kernels(#NAME); }
SYCL2PTX_SHUFFLE(group_broadcast, unsigned = 0)
SYCL2PTX_SHUFFLE(select_from_group, unsigned)
SYCL2PTX_SHUFFLE(shift_group_left, unsigned = 1)
SYCL2PTX_SHUFFLE(shift_group_right, unsigned = 1)
SYCL2PTX_SHUFFLE(permute_group_by_xor, unsigned)
#undef SYCL2PTX_SHUFFLE

namespace ext::oneapi::experimental {

template <class Parent> class ballot_group : public sycl::detail::some_lanes {};
template <class Parent> class fragment : public sycl::detail::some_lanes {};
template <class Parent> class tangle_group : public sycl::detail::some_lanes {};
template <class Parent> class tangle : public sycl::detail::some_lanes {};
class opportunistic_group : public sycl::detail::some_lanes {};
template <size_t Size, class Parent> class fixed_size_group : public sycl::detail::some_lanes {};
template <size_t Size, class Parent> class chunk : public sycl::detail::some_lanes {
public:
  operator fragment<Parent>() const { return {}; }
};

// As with the other groups, it is their queries that only a kernel can make.
template <class Parent> ballot_group<Parent> get_ballot_group(Parent, bool) { return {}; }
template <class Parent> fragment<Parent> binary_partition(Parent, bool) { return {}; }
template <class Parent> tangle_group<Parent> get_tangle_group(Parent) { return {}; }
template <class Parent> tangle<Parent> entangle(Parent) { return {}; }
template <size_t Size, class Parent> fixed_size_group<Size, Parent> get_fixed_size_group(Parent) {
  return {};
}
template <size_t Size, class Parent> chunk<Size, Parent> chunked_partition(Parent) { return {}; }
namespace this_kernel {
inline opportunistic_group get_opportunistic_group() { return {}; }
} // namespace this_kernel
namespace this_work_item {
inline fragment<sycl::sub_group> get_opportunistic_group() { return {}; }
} // namespace this_work_item

template <class T>
struct is_user_constructed_group : std::is_base_of<sycl::detail::some_lanes, T> {};
template <class T>
inline constexpr bool is_user_constructed_group_v = is_user_constructed_group<T>::value;
template <class T> struct is_fixed_topology_group : std::is_same<T, sycl::sub_group> {};
template <int D> struct is_fixed_topology_group<sycl::group<D>> : std::true_type {};
template <int D> struct is_fixed_topology_group<root_group<D>> : std::true_type {};
template <class T>
inline constexpr bool is_fixed_topology_group_v = is_fixed_topology_group<T>::value;

} // namespace ext::oneapi::experimental

} // namespace sycl
