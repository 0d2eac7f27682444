namespace sycl::ext::oneapi::experimental {

enum class clock_scope { sub_group, work_group, device };

template <clock_scope Scope = clock_scope::sub_group> unsigned long clock() {
  static_assert(Scope != clock_scope::device, "each multiprocessor counts its own cycles");
  return __intrinsic<unsigned long>("llvm.readcyclecounter");
}

}
