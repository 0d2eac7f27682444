// Collectives. A sub-group uses shuffles. A work-group gathers one value from each sub-group in
// local memory between two barriers, in such a way that the next call may follow at once.

#define SCRATCH(COUNT) (T*)__static_local(sizeof(T) * COUNT, alignof(T))

namespace sycl {

template <class T> T group_broadcast(sub_group, T x, unsigned lane = 0) {
  return __shuffle_index(x, lane);
}

template <int D, class T> T group_broadcast(group<D> g, T x, size_t linear_id = 0) {
  T* slot = SCRATCH(1);
  if (__local_linear_id<D>() == linear_id) *slot = x;
  g.__barrier();
  x = *slot;
  g.__barrier();
  return x;
}
template <int D, class T> requires (D > 1)
T group_broadcast(group<D> g, T x, typename group<D>::id_type local_id) {
  return sycl::group_broadcast(g, x, __linear(local_id, g.get_local_range()));
}

// Combines the first `count` lanes, in order; lane 0 gets the result.
template <class T, class Operation> T __reduce_lanes(T x, unsigned count, Operation operation) {
  unsigned lane = __intrinsic<unsigned>("lane_id");
#pragma unroll
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    T other = __shuffle_down(x, distance);
    if (lane + distance < count) x = operation(x, other);
  }
  return x;
}

template <class T, class Operation> T reduce_over_group(sub_group g, T x, Operation operation) {
  return __shuffle_index(__reduce_lanes(x, g.get_local_linear_range(), operation), 0);
}

template <int D, class T, class Operation>
T reduce_over_group(group<D> g, T x, Operation operation) {
  T* partials = SCRATCH(33);
  sub_group warp;
  unsigned lane = warp.get_local_linear_id(), warps = warp.get_group_linear_range();
  x = __reduce_lanes(x, warp.get_local_linear_range(), operation);
  if (lane == 0) partials[warp.get_group_linear_id()] = x;
  g.__barrier();
  if (warp.get_group_linear_id() == 0) {
    x = __reduce_lanes(partials[lane < warps ? lane : 0], warps, operation);
    if (lane == 0) partials[32] = x;
  }
  g.__barrier();
  return partials[32];
}

template <class Group, class V, class T, class Operation>
T reduce_over_group(Group g, V x, T initial, Operation operation) {
  return operation(initial, sycl::reduce_over_group(g, T(x), operation));
}

template <class T, class Operation>
T inclusive_scan_over_group(sub_group g, T x, Operation operation) {
#pragma unroll
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    T other = __shuffle_up(x, distance);
    if (g.get_local_linear_id() >= distance) x = operation(other, x);
  }
  return x;
}

// From each work-item's scan within its sub-group, the total of all earlier sub-groups. The first
// sub-group has none, and gets a value of no meaning.
template <int D, class T, class Operation>
T __earlier_sub_groups(group<D> g, T scanned, Operation operation) {
  T* totals = SCRATCH(64);
  T* running = totals + 32;
  sub_group warp;
  unsigned lane = warp.get_local_linear_id(), index = warp.get_group_linear_id();
  if (lane == warp.get_local_linear_range() - 1) totals[index] = scanned;
  g.__barrier();
  if (index == 0) {
    T total = totals[lane < warp.get_group_linear_range() ? lane : 0];
    running[lane] = sycl::inclusive_scan_over_group(warp, total, operation);
  }
  g.__barrier();
  return running[index == 0 ? 0 : index - 1];
}

template <int D, class T, class Operation>
T inclusive_scan_over_group(group<D> g, T x, Operation operation) {
  x = sycl::inclusive_scan_over_group(sub_group(), x, operation);
  T earlier = __earlier_sub_groups(g, x, operation);
  return sub_group().get_group_linear_id() == 0 ? x : T(operation(earlier, x));
}

template <class Group, class V, class Operation, class T>
T inclusive_scan_over_group(Group g, V x, Operation operation, T initial) {
  return operation(initial, sycl::inclusive_scan_over_group(g, T(x), operation));
}

template <class Group, class V, class T, class Operation>
T exclusive_scan_over_group(Group g, V x, T initial, Operation operation) {
  sub_group warp;
  T scanned = sycl::inclusive_scan_over_group(warp, T(x), operation);
  if constexpr (!__is_same(Group, sub_group)) {
    T earlier = __earlier_sub_groups(g, scanned, operation);
    if (warp.get_group_linear_id() != 0) initial = operation(initial, earlier);
  }
  T before = __shuffle_up(scanned, 1);
  return warp.leader() ? initial : T(operation(initial, before));
}

template <class Group, class T, class Operation>
T exclusive_scan_over_group(Group g, T x, Operation operation) {
  return sycl::exclusive_scan_over_group(g, x, __identity<Operation, T>(), operation);
}

}
