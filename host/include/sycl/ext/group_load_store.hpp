// A group moves one run of memory to or from its work-items. The properties' types have the names
// that the kernel compiler knows.
#pragma once

#include "../values/only_in_kernels.hpp"
#include "property_list.hpp"

namespace sycl::ext::oneapi::experimental {

enum class data_placement_enum { blocked, striped };
struct data_placement_key {
  static constexpr int __rank = 30;
  template <data_placement_enum Placement>
  using value_t = __setting<data_placement_key, data_placement_enum, Placement>;
};
template <data_placement_enum Placement>
inline constexpr data_placement_key::value_t<Placement> data_placement{};
inline constexpr auto data_placement_blocked = data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped = data_placement<data_placement_enum::striped>;

struct contiguous_memory_key {
  static constexpr int __rank = 31;
  using value_t = __setting<contiguous_memory_key>;
};
inline constexpr contiguous_memory_key::value_t contiguous_memory{};

struct full_group_key {
  static constexpr int __rank = 32;
  using value_t = __setting<full_group_key>;
};
inline constexpr full_group_key::value_t full_group{};

struct alignment_key {
  static constexpr int __rank = 33;
  template <int Bytes> using value_t = __setting<alignment_key, int, Bytes>;
};
template <int Bytes> inline constexpr alignment_key::value_t<Bytes> alignment{};

template <class Group, class In, class To, class... Properties>
void group_load(Group, In, To &&, Properties...) {
  sycl::detail::only_in_kernels("group_load");
}
template <class Group, class From, class Out, class... Properties>
void group_store(Group, const From &, Out, Properties...) {
  sycl::detail::only_in_kernels("group_store");
}

} // namespace sycl::ext::oneapi::experimental
