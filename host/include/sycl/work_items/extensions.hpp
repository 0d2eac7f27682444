// DPC++'s extensions for kernel code: free queries, local memory and `printf`.
#pragma once

#include "../values/multi_ptr.hpp"
#include "group.hpp"

#include <cstdio>

namespace sycl::detail {
// What `printf` takes a `T` as. A class such as `half` or `id<1>` is the number that it converts
// to.
template <class T, bool = std::is_class_v<T>> struct printed_type : identity<T> {};
template <class T>
struct printed_type<T, true> : identity<decltype(+std::declval<element_of<T>>())> {};
template <class T> using printed = typename printed_type<T>::type;
} // namespace sycl::detail

namespace sycl::ext::oneapi {

// A group holds nothing, and it is its queries that only a kernel can make.
namespace this_work_item {
template <int D> nd_item<D> get_nd_item() { sycl::detail::only_in_kernels("get_nd_item"); }
template <int D> sycl::group<D> get_work_group() { return {}; }
inline sycl::sub_group get_sub_group() { return {}; }
} // namespace this_work_item

template <class T, class Group, class... Arguments>
local_ptr<T> group_local_memory(Group, Arguments &&...) {
  sycl::detail::only_in_kernels("group_local_memory");
}
template <class T, class Group> local_ptr<T> group_local_memory_for_overwrite(Group) {
  sycl::detail::only_in_kernels("group_local_memory_for_overwrite");
}

namespace experimental {

template <int D> nd_item<D> this_nd_item() { sycl::detail::only_in_kernels("this_nd_item"); }
template <int D> sycl::group<D> this_group() { return {}; }
inline sycl::sub_group this_sub_group() { return {}; }
namespace this_work_item {
template <int D> root_group<D> get_root_group() { return {}; }
} // namespace this_work_item

inline void *get_work_group_scratch_memory() {
  sycl::detail::only_in_kernels("get_work_group_scratch_memory");
}

enum class clock_scope { sub_group, work_group, device };
template <clock_scope Scope = clock_scope::sub_group> std::uint64_t clock() {
  sycl::detail::only_in_kernels("clock");
}

template <class... T> int printf(const char *format, T... values) {
  // By way of a pointer, as the compiler would warn that the format is no literal.
  int (*print)(const char *, ...) = std::printf;
  return print(format, sycl::detail::printed<T>(values)...);
}

namespace cuda {
template <class T> T ldg(const T *address) { return *address; }
} // namespace cuda

} // namespace experimental

} // namespace sycl::ext::oneapi
