// Variables in local memory. Only a kernel can use one.
#pragma once

#include "../values/only_in_kernels.hpp"

namespace sycl::ext::oneapi::experimental {

template <class T> class work_group_static final {
public:
  work_group_static() = default;
  work_group_static(const work_group_static &) = delete;
  work_group_static &operator=(const work_group_static &) = delete;

  operator T &() { return *operator&(); }
  T *operator&() { sycl::detail::only_in_kernels("work_group_static"); }
  work_group_static &operator=(const T &) { sycl::detail::only_in_kernels("work_group_static"); }

private:
  alignas(T) [[maybe_unused]] unsigned char _bytes[sizeof(T)];
};

} // namespace sycl::ext::oneapi::experimental
