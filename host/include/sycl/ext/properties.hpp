// Kernel and launch properties. The kernel compiler reads most of them off their types, which
// therefore have the names that it knows.
#pragma once

#include "../values/index.hpp"

#include <utility>

namespace sycl::__property {
template <size_t... Sizes> struct work_group_size {};
template <size_t... Sizes> struct work_group_size_hint {};
template <size_t... Size> struct sub_group_size {};
template <size_t... Sizes> struct max_work_group_size {};
template <size_t... Size> struct max_linear_work_group_size {};
template <size_t... Dimensions> struct nd_range_kernel {};
template <size_t... None> struct single_task_kernel {};
template <size_t... None> struct use_root_sync {};
} // namespace sycl::__property

namespace sycl::ext::oneapi::experimental {

template <size_t... N> inline constexpr __property::work_group_size<N...> work_group_size{};
template <size_t... N>
inline constexpr __property::work_group_size_hint<N...> work_group_size_hint{};
template <size_t N> inline constexpr __property::sub_group_size<N> sub_group_size{};
template <size_t... N> inline constexpr __property::max_work_group_size<N...> max_work_group_size{};
template <size_t N>
inline constexpr __property::max_linear_work_group_size<N> max_linear_work_group_size{};
template <size_t D> inline constexpr __property::nd_range_kernel<D> nd_range_kernel{};
inline constexpr __property::single_task_kernel<> single_task_kernel{};
inline constexpr __property::use_root_sync<> use_root_sync{};

struct work_group_scratch_size {
  size_t size;
  constexpr work_group_scratch_size(size_t bytes) : size(bytes) {}
};

namespace cuda {
template <int D> struct cluster_size {
  range<D> size;
  constexpr cluster_size(const range<D> &groups) : size(groups) {}
  range<D> get_cluster_size() const { return size; }
};
} // namespace cuda

} // namespace sycl::ext::oneapi::experimental

namespace sycl::ext::codeplay::experimental::cuda {
using oneapi::experimental::cuda::cluster_size;
}

namespace sycl::detail {

// What properties tell the runtime.
struct launch_options {
  size_t scratch_bytes = 0;
  size_t cluster[3] = {}; // in SYCL order
  int cluster_dimensions = 0;
  bool is_cooperative = false;
};

template <class Property> constexpr void apply(launch_options &, const Property &) {}
constexpr void apply(launch_options &to, const __property::use_root_sync<> &) {
  to.is_cooperative = true;
}
constexpr void apply(launch_options &to,
                     const ext::oneapi::experimental::work_group_scratch_size &scratch) {
  to.scratch_bytes = scratch.size;
}
template <int D>
constexpr void apply(launch_options &to,
                     const ext::oneapi::experimental::cuda::cluster_size<D> &cluster) {
  to.cluster_dimensions = D;
  for (int d = 0; d < D; ++d)
    to.cluster[d] = cluster.size[d];
}

// It is empty unless the property has a value, so most lists of properties are empty too.
template <size_t Index, class Property, bool = std::is_empty_v<Property>> struct kept_property {
  Property value;
  constexpr explicit kept_property(Property given) : value(given) {}
  constexpr void apply_to(launch_options &options) const { detail::apply(options, value); }
};
template <size_t Index, class Property> struct kept_property<Index, Property, true> {
  constexpr explicit kept_property(Property) {}
  constexpr void apply_to(launch_options &options) const { detail::apply(options, Property{}); }
};

template <class Indices, class... Properties> struct kept_properties;
template <size_t... Index, class... Properties>
struct kept_properties<std::index_sequence<Index...>, Properties...>
    : kept_property<Index, Properties>... {
  constexpr explicit kept_properties(Properties... given)
      : kept_property<Index, Properties>(given)... {}
  constexpr void apply_to([[maybe_unused]] launch_options &options) const {
    (kept_property<Index, Properties>::apply_to(options), ...);
  }
};

} // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <class... P>
struct properties : sycl::detail::kept_properties<std::index_sequence_for<P...>, P...> {
  constexpr properties(P... given)
      : sycl::detail::kept_properties<std::index_sequence_for<P...>, P...>(given...) {}
};
using empty_properties_t = properties<>;
struct properties_tag {};

template <class T> struct is_property_list : std::false_type {};
template <class... P> struct is_property_list<properties<P...>> : std::true_type {};
template <class T> inline constexpr bool is_property_list_v = is_property_list<T>::value;

template <class Range, class Properties = properties<>> struct launch_config {
  Range extent;
  Properties given;
  constexpr launch_config(Range sizes, Properties of_launch = {})
      : extent(sizes), given(of_launch) {}
};

} // namespace sycl::ext::oneapi::experimental
