namespace sycl {

// A work-group has at most 1,024 work-items, so 32 bits do. With D = 3 these suit any kernel.
template <int D> unsigned __local_linear_id() {
  unsigned linear = __work_item("local_id", D, 0);
  if constexpr (D > 1)
    linear = linear * __work_item("local_size", D, 1) + __work_item("local_id", D, 1);
  if constexpr (D > 2)
    linear = linear * __work_item("local_size", D, 2) + __work_item("local_id", D, 2);
  return linear;
}

template <int D> unsigned __local_linear_range() {
  unsigned size = __work_item("local_size", D, 0);
  if constexpr (D > 1) size *= __work_item("local_size", D, 1);
  if constexpr (D > 2) size *= __work_item("local_size", D, 2);
  return size;
}

}
