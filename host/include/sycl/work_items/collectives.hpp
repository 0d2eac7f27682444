// Barriers, votes, shuffles, reductions and scans: what all work-items of a group call together.
#pragma once

#include "group.hpp"

// A function that only a kernel can call.
#define SYCL2PTX_COLLECTIVE(RESULT, NAME, ...)                                                     \
  RESULT NAME(__VA_ARGS__) { ::sycl::detail::only_in_kernels(#NAME); }

namespace sycl {

template <class Group>
SYCL2PTX_COLLECTIVE(void, group_barrier, Group, memory_scope = Group::fence_scope)

template <class T>
SYCL2PTX_COLLECTIVE(T, group_broadcast, sub_group, T, unsigned = 0)
template <int D, class T>
SYCL2PTX_COLLECTIVE(T, group_broadcast, group<D>, T, size_t = 0)
template <int D, class T, detail::when<(D > 1)> = 0>
SYCL2PTX_COLLECTIVE(T, group_broadcast, group<D>, T, typename group<D>::id_type)

template <class T>
SYCL2PTX_COLLECTIVE(T, select_from_group, sub_group, T, unsigned)
template <class T>
SYCL2PTX_COLLECTIVE(T, shift_group_left, sub_group, T, unsigned = 1)
template <class T>
SYCL2PTX_COLLECTIVE(T, shift_group_right, sub_group, T, unsigned = 1)
template <class T>
SYCL2PTX_COLLECTIVE(T, permute_group_by_xor, sub_group, T, unsigned)

#define SYCL2PTX_VOTE(NAME)                                                                        \
  template <class Group>                                                                           \
  SYCL2PTX_COLLECTIVE(bool, NAME##_group, Group, bool)                                             \
  template <class Group, class T, class Predicate>                                                 \
  SYCL2PTX_COLLECTIVE(bool, NAME##_group, Group, T, Predicate)                                     \
  template <class Group, class Pointer, class Predicate>                                           \
  SYCL2PTX_COLLECTIVE(bool, joint_##NAME, Group, Pointer, Pointer, Predicate)
SYCL2PTX_VOTE(any_of) SYCL2PTX_VOTE(all_of) SYCL2PTX_VOTE(none_of)
#undef SYCL2PTX_VOTE

    template <class Group, class T, class Operation>
    SYCL2PTX_COLLECTIVE(T, reduce_over_group, Group, T, Operation)
    template <class Group, class V, class T, class Operation>
    SYCL2PTX_COLLECTIVE(T, reduce_over_group, Group, V, T, Operation)
    template <class Group, class T, class Operation>
    SYCL2PTX_COLLECTIVE(T, inclusive_scan_over_group, Group, T, Operation)
    template <class Group, class V, class Operation, class T>
    SYCL2PTX_COLLECTIVE(T, inclusive_scan_over_group, Group, V, Operation, T)
    template <class Group, class T, class Operation>
    SYCL2PTX_COLLECTIVE(T, exclusive_scan_over_group, Group, T, Operation)
    template <class Group, class V, class T, class Operation>
    SYCL2PTX_COLLECTIVE(T, exclusive_scan_over_group, Group, V, T, Operation)

    template <class Group, class Pointer, class Operation>
    SYCL2PTX_COLLECTIVE(std::decay_t<decltype(*std::declval<Pointer>())>, joint_reduce, Group,
                        Pointer, Pointer, Operation)
    template <class Group, class Pointer, class T, class Operation>
    SYCL2PTX_COLLECTIVE(T, joint_reduce, Group, Pointer, Pointer, T, Operation)
    template <class Group, class In, class Out, class Operation>
    SYCL2PTX_COLLECTIVE(Out, joint_inclusive_scan, Group, In, In, Out, Operation)
    template <class Group, class In, class Out, class Operation, class T>
    SYCL2PTX_COLLECTIVE(Out, joint_inclusive_scan, Group, In, In, Out, Operation, T)
    template <class Group, class In, class Out, class Operation>
    SYCL2PTX_COLLECTIVE(Out, joint_exclusive_scan, Group, In, In, Out, Operation)
    template <class Group, class In, class Out, class T, class Operation>
    SYCL2PTX_COLLECTIVE(Out, joint_exclusive_scan, Group, In, In, Out, T, Operation)

} // namespace sycl

#undef SYCL2PTX_COLLECTIVE
