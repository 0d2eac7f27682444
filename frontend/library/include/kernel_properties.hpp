// Kernel and launch properties. The compiler reads them off their types.

#define KEY(NAME, RANK, VALUE) \
  struct NAME##_key { \
    static constexpr int __rank = RANK; \
    VALUE; \
  };
#define SIZES_KEY(NAME, RANK) \
  KEY(NAME, RANK, template <size_t... N> using value_t = __property::NAME<N...>)
#define FLAG_KEY(NAME, RANK) KEY(NAME, RANK, using value_t = __property::NAME<>)

#define PROPERTY(NAME, TYPE, ...) \
  template <TYPE... N> struct NAME { \
    using key_t = ext::oneapi::experimental::NAME##_key; \
    template <TYPE... M> constexpr bool operator==(NAME<M...>) const { \
      return __is_same(NAME<M...>, NAME<N...>); \
    } \
    template <TYPE... M> constexpr bool operator!=(NAME<M...> other) const { \
      return !(*this == other); \
    } \
    __VA_ARGS__ \
  };
#define SIZES \
  constexpr size_t operator[](int d) const { \
    size_t sizes[] = {N...}; \
    return sizes[d]; \
  }

namespace sycl::__property {
PROPERTY(work_group_size, size_t, SIZES)
PROPERTY(work_group_size_hint, size_t, SIZES)
PROPERTY(max_work_group_size, size_t, SIZES)
PROPERTY(sub_group_size, size_t, static constexpr unsigned value = (0 + ... + N);)
PROPERTY(max_linear_work_group_size, size_t, static constexpr size_t value = (0 + ... + N);)
PROPERTY(nd_range_kernel, size_t, static constexpr int dimensions = (0 + ... + N);)
PROPERTY(single_task_kernel, size_t, )
PROPERTY(use_root_sync, size_t, )
PROPERTY(device_has, aspect, static constexpr std::array<aspect, sizeof...(N)> value{N...};)
}

namespace sycl::ext::oneapi::experimental {

SIZES_KEY(work_group_size, 1) SIZES_KEY(work_group_size_hint, 2) SIZES_KEY(sub_group_size, 3)
SIZES_KEY(max_work_group_size, 4) SIZES_KEY(max_linear_work_group_size, 5)
SIZES_KEY(nd_range_kernel, 6) FLAG_KEY(single_task_kernel, 7) FLAG_KEY(use_root_sync, 8)
KEY(device_has, 9, template <aspect... A> using value_t = __property::device_has<A...>)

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
  constexpr cluster_size(const range<D>& groups) : size(groups) {}
  range<D> get_cluster_size() const { return size; }
};
template <int D> using cluster_size_key = cluster_size<D>;
}

struct properties_tag {};

template <class Range, class Properties = properties<>> struct launch_config {
  constexpr launch_config(Range) {}
  constexpr launch_config(Range, Properties) {}
};

}

namespace sycl::ext::codeplay::experimental::cuda {
using oneapi::experimental::cuda::cluster_size;
}
