// Local memory for one object, or for an array whose length the launch gives.
#pragma once

#include "../commands/buffers/local_accessor.hpp"
#include "properties.hpp"

namespace sycl::ext::oneapi::experimental {

struct indeterminate_t {};
inline constexpr indeterminate_t indeterminate{};

template <class T, class Properties = properties<>> class work_group_memory {
  static_assert(std::is_same_v<Properties, properties<>>, "work_group_memory takes no properties");
  static constexpr bool has_count = std::is_array_v<T> && std::extent_v<T> == 0;

  // All that a launch needs to know.
  local_accessor<std::conditional_t<has_count, std::remove_extent_t<T>, T>, has_count ? 1 : 0>
      block;

public:
  using value_type = std::remove_all_extents_t<T>;

  work_group_memory(const indeterminate_t &) {}
  template <bool HasCount = has_count, sycl::detail::when<!HasCount> = 0>
  work_group_memory(handler &group) : block(group) {}
  template <bool HasCount = has_count, sycl::detail::when<HasCount> = 0>
  work_group_memory(size_t count, handler &group) : block(range<1>(count), group) {}

  operator T &() const { return *operator&(); }
  T *operator&() const { sycl::detail::only_in_kernels("a work_group_memory's memory"); }
  template <class U = T, sycl::detail::when<!std::is_array_v<U>> = 0>
  const work_group_memory &operator=(const T &value) const {
    *operator&() = value;
    return *this;
  }

  template <access::decorated Decorated = access::decorated::no>
  multi_ptr<value_type, access::address_space::local_space, Decorated> get_multi_ptr() const {
    sycl::detail::only_in_kernels("work_group_memory::get_multi_ptr");
  }
};

} // namespace sycl::ext::oneapi::experimental
