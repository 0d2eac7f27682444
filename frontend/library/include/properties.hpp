// Kernel and launch properties. The compiler reads them off their types.

namespace sycl::__property {
template <size_t... Sizes> struct work_group_size {};
template <size_t... Sizes> struct work_group_size_hint {};
template <size_t... Size> struct sub_group_size {};
template <size_t... Sizes> struct max_work_group_size {};
template <size_t... Size> struct max_linear_work_group_size {};
template <size_t... Dimensions> struct nd_range_kernel {};
template <size_t... None> struct single_task_kernel {};
template <size_t... None> struct use_root_sync {};
}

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
  constexpr cluster_size(const range<D>& groups) : size(groups) {}
};
}

template <class... P> struct properties {
  constexpr properties(P...) {}
};
using empty_properties_t = properties<>;
struct properties_tag {};

template <class Range, class Properties = properties<>> struct launch_config {
  constexpr launch_config(Range) {}
  constexpr launch_config(Range, Properties) {}
};

}

namespace sycl::ext::codeplay::experimental::cuda {
using oneapi::experimental::cuda::cluster_size;
}
