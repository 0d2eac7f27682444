// Broadcasts, reductions and scans. A sub-group uses shuffles. A work-group gathers one value from
// each sub-group in local memory between two barriers, so that the next call may follow at once.

#define SCRATCH(COUNT) (T*)__static_local(sizeof(T) * COUNT, alignof(T))
#define LANE __intrinsic<unsigned>("lane_id")
#define BARRIER __intrinsic<void>("barrier.group")
#define BALLOT(VOTE) __intrinsic<unsigned>("ballot", VOTE)
// A vote tells ptxas that all lanes agree; otherwise it adds a copy of each shuffle for strays.
#define IN_FIRST_SUB_GROUP BALLOT(position == 0)

namespace sycl {

template <class T> T group_broadcast(sub_group, T x, unsigned lane = 0) {
  return __shuffle_index(x, lane);
}

template <int D, class T> T group_broadcast(group<D>, T x, size_t linear_id = 0) {
  T* slot = SCRATCH(1);
  if (__local_linear_id<D>() == linear_id) *slot = x;
  BARRIER;
  x = *slot;
  BARRIER;
  return x;
}
template <int D, class T> requires (D > 1)
T group_broadcast(group<D> g, T x, typename group<D>::id_type local_id) {
  return sycl::group_broadcast(g, x, __linear(local_id, g.get_local_range()));
}

#define IS(NAME) (__is_same(Operation, NAME<void>) || __is_same(Operation, NAME<T>))
template <class T, class Operation> inline constexpr bool __is_usual =
    IS(plus) || IS(minimum) || IS(maximum) || IS(bit_and) || IS(bit_or) || IS(bit_xor);
template <class T, class Operation> inline constexpr bool __has_instruction = false;
template <class Op> inline constexpr bool __has_instruction<int, Op> = __is_usual<int, Op>;
template <class Op> inline constexpr bool __has_instruction<unsigned, Op> =
    __is_usual<unsigned, Op>;

// `a < b ? b : a` is not associative where a NaN takes part, which would hide other work-items'
// values. So a minimum or a maximum passes over each NaN, as in DPC++.
template <class T, class Operation> T __combine(Operation operation, T a, T b) {
  if constexpr (__integer<T> || !(IS(minimum) || IS(maximum))) return operation(a, b);
  else if constexpr (__brain_float<T>) return a != a ? b : operation(a, b);
  else if constexpr (!__floating<T>) return operation(a, b);
  else if constexpr (IS(minimum)) return sycl::fmin(a, b);
  else return sycl::fmax(a, b);
}

template <class Operation, class T> T __reduce_by_instruction(T x, unsigned lanes = ~0u) {
#define REDUCE(NAME) return __intrinsic<T>("gpu_only.reduce." NAME, x, lanes);
  if constexpr (IS(plus)) REDUCE("add")
  else if constexpr (IS(bit_and)) REDUCE("and")
  else if constexpr (IS(bit_or)) REDUCE("or")
  else if constexpr (IS(bit_xor)) REDUCE("xor")
  else if constexpr (IS(minimum) && T(-1) < 0) REDUCE("min")
  else if constexpr (IS(minimum)) REDUCE("umin")
  else if constexpr (T(-1) < 0) REDUCE("max")
  else REDUCE("umax")
}

// Combines, in order, the lanes that `members` has a bit for; lane 0 gets the result. The members
// come first, and each other lane repeats the value of one.
template <class T, class Operation> T __reduce_lanes(T x, unsigned members, Operation operation) {
  unsigned ahead = members >> LANE;
  if constexpr (__has_instruction<T, Operation>)
    if (__intrinsic<bool>("gpu_only.has_reduce"))
      return __reduce_by_instruction<Operation>(ahead || !(IS(plus) || IS(bit_xor)) ? x : 0);
#pragma unroll
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    T other = __shuffle_down(x, distance);
    if (ahead >> distance & 1) {
      if constexpr (IS(plus)) x = operation(x, other);  // the usual case compiles sooner
      else x = __combine(operation, x, other);
    }
  }
  return x;
}

// One lane's result goes to all, which could otherwise round differently and then part ways.
template <class T, class Operation> T reduce_over_group(sub_group, T x, Operation operation) {
  if constexpr (__has_instruction<T, Operation>)
    if (__intrinsic<bool>("gpu_only.has_reduce")) return __reduce_by_instruction<Operation>(x);
  return __shuffle_index(__reduce_lanes(x, BALLOT(true), operation), 0);
}

template <int D, class T, class Operation> T reduce_over_group(group<D>, T x, Operation operation) {
  T* partials = SCRATCH(33);
  unsigned position = __local_linear_id<D>(), last = (__local_linear_range<D>() - 1) / 32;
  x = __reduce_lanes(x, BALLOT(true), operation);
  if (position % 32 == 0) partials[position / 32] = x;
  BARRIER;
  if (IN_FIRST_SUB_GROUP) {
    x = __reduce_lanes(partials[position <= last ? position : 0], ~0u >> (31 - last), operation);
    if (position == 0) partials[32] = x;
  }
  BARRIER;
  return partials[32];
}

template <class Group, class V, class T, class Operation>
T reduce_over_group(Group g, V x, T initial, Operation operation) {
  return operation(initial, sycl::reduce_over_group(g, T(x), operation));
}

template <class T, class Operation> T __scan_lanes(T x, Operation operation) {
  unsigned lane = LANE;
#pragma unroll
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    T other = __shuffle_up(x, distance);
    if (lane >= distance) x = __combine(operation, other, x);
  }
  return x;
}

// From each work-item's scan within its sub-group, the total of all earlier sub-groups. The first
// sub-group has none, and gets a value of no meaning.
template <int D, class T, class Operation> T __earlier_sub_groups(T scanned, Operation operation) {
  T* totals = SCRATCH(65);
  T* earlier = totals + 32;
  unsigned position = __local_linear_id<D>();
  // Only a sub-group that another follows matters, and such a one is full.
  if (position % 32 == 31) totals[position / 32] = scanned;
  BARRIER;
  if (IN_FIRST_SUB_GROUP) {
    T total = position < __local_linear_range<D>() / 32 ? totals[position] : scanned;
    earlier[position + 1] = __scan_lanes(total, operation);
  }
  BARRIER;
  return earlier[position / 32];
}

template <class T, class Operation>
T inclusive_scan_over_group(sub_group, T x, Operation operation) {
  return __scan_lanes(x, operation);
}

template <int D, class T, class Operation>
T inclusive_scan_over_group(group<D>, T x, Operation operation) {
  x = __scan_lanes(x, operation);
  T earlier = __earlier_sub_groups<D>(x, operation);
  return __local_linear_id<D>() < 32 ? x : __combine(operation, earlier, x);
}

template <class Group, class V, class Operation, class T>
T inclusive_scan_over_group(Group g, V x, Operation operation, T initial) {
  return operation(initial, sycl::inclusive_scan_over_group(g, T(x), operation));
}

template <class Group, class V, class T, class Operation> requires (__non_uniform<Group>)
T exclusive_scan_over_group(Group g, V x, T initial, Operation operation) {
  T before = g.__from_lane(g.__scan(T(x), operation), g.__previous_lane());
  return g.leader() ? initial : __combine(operation, initial, before);
}

template <class Group, class V, class T, class Operation>
T exclusive_scan_over_group(Group, V x, T initial, Operation operation) {
  T scanned = __scan_lanes(T(x), operation);
  T before = __shuffle_up(scanned, 1);
  if constexpr (!__is_same(Group, sub_group)) {
    static_assert(is_group_v<Group>, "scans on clusters and the root group are not supported");
    T earlier = __earlier_sub_groups<Group::dimensions>(scanned, operation);
    if (__local_linear_id<Group::dimensions>() >= 32)
      initial = __combine(operation, initial, earlier);
  }
  return LANE == 0 ? initial : __combine(operation, initial, before);
}

template <class Group, class T, class Operation>
T exclusive_scan_over_group(Group g, T x, Operation operation) {
  return sycl::exclusive_scan_over_group(g, x, known_identity<Operation, T>::value, operation);
}

}
