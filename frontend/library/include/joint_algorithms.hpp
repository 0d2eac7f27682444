// A whole group works through one array, a group's worth of elements at a time. Each
// algorithm starts with a barrier, since it reads what other work-items wrote before the call.

#define IDENTITY(POINTER) known_identity<Operation, std::remove_cvref_t<decltype(*POINTER)>>::value

namespace sycl {

template <class Pointer> size_t __distance(Pointer first, Pointer last) { return last - first; }

template <class Group, class Pointer, class Predicate>
bool joint_any_of(Group g, Pointer first, Pointer last, Predicate predicate) {
  g.__barrier();
  bool found = false;
  for (size_t i = g.get_local_linear_id(); i < __distance(first, last);
      i += g.get_local_linear_range())
    found |= bool(predicate(first[i]));
  return sycl::any_of_group(g, found);
}
template <class Group, class Pointer, class Predicate>
bool joint_none_of(Group g, Pointer first, Pointer last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, predicate);
}
template <class Group, class Pointer, class Predicate>
bool joint_all_of(Group g, Pointer first, Pointer last, Predicate predicate) {
  return !sycl::joint_any_of(g, first, last, [&](const auto& x) { return !predicate(x); });
}

template <class Group, class Pointer, class T, class Operation>
T joint_reduce(Group g, Pointer first, Pointer last, T initial, Operation operation) {
  g.__barrier();
  T partial = known_identity<Operation, T>::value;
  for (size_t i = g.get_local_linear_id(); i < __distance(first, last);
      i += g.get_local_linear_range())
    partial = __combine(operation, partial, T(first[i]));
  return sycl::reduce_over_group(g, partial, initial, operation);
}
template <class Group, class Pointer, class Operation>
auto joint_reduce(Group g, Pointer first, Pointer last, Operation operation) {
  return sycl::joint_reduce(g, first, last, IDENTITY(first), operation);
}

template <bool Inclusive, class Group, class In, class Out, class T, class Operation>
Out __joint_scan(Group g, In first, In last, Out out, T carry, Operation operation) {
  g.__barrier();
  size_t count = __distance(first, last), width = g.get_local_linear_range();
  for (size_t start = 0; start < count; start += width) {
    size_t i = start + g.get_local_linear_id();
    T x = i < count ? T(first[i]) : T();
    T before = sycl::exclusive_scan_over_group(g, x, carry, operation);
    T after = __combine(operation, before, x);
    if (i < count) out[i] = Inclusive ? after : before;
    carry = sycl::group_broadcast(g, after, width - 1);
  }
  g.__barrier();
  return out + count;
}

template <class Group, class In, class Out, class T, class Operation>
Out joint_exclusive_scan(Group g, In first, In last, Out out, T initial, Operation operation) {
  return __joint_scan<false>(g, first, last, out, initial, operation);
}
template <class Group, class In, class Out, class Operation>
Out joint_exclusive_scan(Group g, In first, In last, Out out, Operation operation) {
  return __joint_scan<false>(g, first, last, out, IDENTITY(out), operation);
}
template <class Group, class In, class Out, class Operation, class T>
Out joint_inclusive_scan(Group g, In first, In last, Out out, Operation operation, T initial) {
  return __joint_scan<true>(g, first, last, out, initial, operation);
}
template <class Group, class In, class Out, class Operation>
Out joint_inclusive_scan(Group g, In first, In last, Out out, Operation operation) {
  return __joint_scan<true>(g, first, last, out, IDENTITY(out), operation);
}

}
