// Kernel and launch properties. The kernel compiler reads most of them off their types, which
// therefore have the names that it knows.
#pragma once

#include "../platform/aspects.hpp"
#include "../values/index.hpp"
#include "property_list.hpp"

#include <array>

// Declares the key, and the property's type with these members.
#define SYCL2PTX_PROPERTY(NAME, RANK, TYPE, VALUE_T, ...)                                          \
  namespace sycl::__property {                                                                     \
  template <TYPE...> struct NAME;                                                                  \
  }                                                                                                \
  namespace sycl::ext::oneapi::experimental {                                                      \
  struct NAME##_key {                                                                              \
    static constexpr int __rank = RANK;                                                            \
    VALUE_T(NAME, TYPE)                                                                            \
  };                                                                                               \
  }                                                                                                \
  template <TYPE... N> struct sycl::__property::NAME {                                             \
    using key_t = ext::oneapi::experimental::NAME##_key;                                           \
    template <TYPE... M> constexpr bool operator==(NAME<M...>) const {                             \
      return std::is_same_v<NAME<M...>, NAME>;                                                     \
    }                                                                                              \
    template <TYPE... M> constexpr bool operator!=(NAME<M...> other) const {                       \
      return !(*this == other);                                                                    \
    }                                                                                              \
    __VA_ARGS__                                                                                    \
  };
#define SYCL2PTX_VALUES(NAME, TYPE) template <TYPE... N> using value_t = __property::NAME<N...>;
#define SYCL2PTX_FLAG(NAME, TYPE) using value_t = __property::NAME<>;
#define SYCL2PTX_SIZES(NAME, RANK)                                                                 \
  SYCL2PTX_PROPERTY(                                                                               \
      NAME, RANK, size_t, SYCL2PTX_VALUES, constexpr size_t operator[](int d) const {              \
        return std::array<size_t, sizeof...(N)>{N...}[d];                                          \
      })
#define SYCL2PTX_NUMBER(NAME, RANK, MEMBER)                                                        \
  SYCL2PTX_PROPERTY(NAME, RANK, size_t, SYCL2PTX_VALUES, static constexpr MEMBER = (0 + ... + N);)

SYCL2PTX_SIZES(work_group_size, 1)
SYCL2PTX_SIZES(work_group_size_hint, 2)
SYCL2PTX_NUMBER(sub_group_size, 3, unsigned value)
SYCL2PTX_SIZES(max_work_group_size, 4)
SYCL2PTX_NUMBER(max_linear_work_group_size, 5, size_t value)
SYCL2PTX_NUMBER(nd_range_kernel, 6, int dimensions)
SYCL2PTX_PROPERTY(single_task_kernel, 7, size_t, SYCL2PTX_FLAG, )
SYCL2PTX_PROPERTY(use_root_sync, 8, size_t, SYCL2PTX_FLAG, )
SYCL2PTX_PROPERTY(device_has, 9, sycl::aspect, SYCL2PTX_VALUES,
                  static constexpr std::array<aspect, sizeof...(N)> value{N...};)

#undef SYCL2PTX_NUMBER
#undef SYCL2PTX_SIZES
#undef SYCL2PTX_FLAG
#undef SYCL2PTX_VALUES
#undef SYCL2PTX_PROPERTY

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
template <aspect... A> inline constexpr __property::device_has<A...> device_has{};

struct work_group_scratch_size {
  using key_t = work_group_scratch_size;
  static constexpr int __rank = 10;
  size_t size;
  constexpr work_group_scratch_size(size_t bytes) : size(bytes) {}
};
using work_group_scratch_size_key = work_group_scratch_size;

namespace cuda {
template <int D> struct cluster_size {
  using key_t = cluster_size;
  static constexpr int __rank = 11;
  range<D> size;
  constexpr cluster_size(const range<D> &groups) : size(groups) {}
  range<D> get_cluster_size() const { return size; }
};
template <int D> using cluster_size_key = cluster_size<D>;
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

  template <class Property> constexpr void apply(const Property &) {}
  constexpr void apply(const __property::use_root_sync<> &) { is_cooperative = true; }
  constexpr void apply(const ext::oneapi::experimental::work_group_scratch_size &scratch) {
    scratch_bytes = scratch.size;
  }
  template <int D>
  constexpr void apply(const ext::oneapi::experimental::cuda::cluster_size<D> &groups) {
    cluster_dimensions = D;
    for (int d = 0; d < D; ++d)
      cluster[d] = groups.size[d];
  }
};

} // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

struct properties_tag {};

template <class Range, class Properties = properties<>> struct launch_config {
  Range extent;
  Properties given;
  constexpr launch_config(Range sizes, Properties of_launch = {})
      : extent(sizes), given(of_launch) {}
};

} // namespace sycl::ext::oneapi::experimental
