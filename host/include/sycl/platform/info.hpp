// The questions that `get_info` answers about a platform, a device or a context.
#pragma once

#include "architecture.hpp"
#include "aspects.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sycl {
class context;
class device;
class kernel_id;
class platform;
template <int D> class id;
template <int D> class range;
enum class memory_order;
enum class memory_scope;
} // namespace sycl

namespace sycl::info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain
};
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable
};
enum class local_mem_type { none, local, global };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float
};
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };

} // namespace sycl::info

namespace sycl::detail {

// A question whose answer is the same for every device.
template <class Result, Result Value> struct fixed_answer {
  using return_type = Result;
  static Result of(const device &) { return Value; }
};

// Likewise, where that is an empty list. The template lets `Element` be incomplete here.
template <class Element, class Object = device> struct empty_answer {
  using return_type = std::vector<Element>;
  template <class List = return_type> static List of(const Object &) { return {}; }
};

// Limits on the last, that is the fastest, dimensions of a launch.
template <template <int> class Sizes, int Dimensions, std::size_t Z, std::size_t Y, std::size_t X>
struct size_limits {
  using return_type = Sizes<Dimensions>;
  template <class Result = return_type> static Result of(const device &) {
    if constexpr (Dimensions == 1)
      return Result(X);
    else if constexpr (Dimensions == 2)
      return Result(Y, X);
    else
      return Result(Z, Y, X);
  }
};

template <std::uint32_t Value> using fixed_count = fixed_answer<std::uint32_t, Value>;
template <std::size_t Value> using fixed_size = fixed_answer<std::size_t, Value>;
template <bool Value> using fixed_flag = fixed_answer<bool, Value>;

} // namespace sycl::detail

// A question that runtime/platform/answers.cpp answers.
#define SYCL2PTX_QUESTION(OBJECT, NAME, ...)                                                       \
  struct NAME {                                                                                    \
    using return_type = __VA_ARGS__;                                                               \
    static return_type of(const sycl::OBJECT &);                                                   \
  }

namespace sycl::info::platform {
SYCL2PTX_QUESTION(platform, name, std::string);
SYCL2PTX_QUESTION(platform, vendor, std::string);
SYCL2PTX_QUESTION(platform, version, std::string);
SYCL2PTX_QUESTION(platform, profile, std::string);
struct extensions : detail::empty_answer<std::string, sycl::platform> {};
} // namespace sycl::info::platform

namespace sycl::info::context {
SYCL2PTX_QUESTION(context, platform, sycl::platform);
SYCL2PTX_QUESTION(context, devices, std::vector<sycl::device>);
SYCL2PTX_QUESTION(context, atomic_memory_order_capabilities, std::vector<memory_order>);
SYCL2PTX_QUESTION(context, atomic_fence_order_capabilities, std::vector<memory_order>);
SYCL2PTX_QUESTION(context, atomic_memory_scope_capabilities, std::vector<memory_scope>);
SYCL2PTX_QUESTION(context, atomic_fence_scope_capabilities, std::vector<memory_scope>);
} // namespace sycl::info::context

namespace sycl::info::device {

// What it is.
SYCL2PTX_QUESTION(device, device_type, info::device_type);
SYCL2PTX_QUESTION(device, platform, sycl::platform);
SYCL2PTX_QUESTION(device, name, std::string);
SYCL2PTX_QUESTION(device, vendor, std::string);
SYCL2PTX_QUESTION(device, vendor_id, std::uint32_t);
SYCL2PTX_QUESTION(device, version, std::string);
SYCL2PTX_QUESTION(device, driver_version, std::string);
SYCL2PTX_QUESTION(device, backend_version, std::string);
SYCL2PTX_QUESTION(device, profile, std::string);
SYCL2PTX_QUESTION(device, aspects, std::vector<aspect>);
SYCL2PTX_QUESTION(device, extensions, std::vector<std::string>);
SYCL2PTX_QUESTION(device, max_clock_frequency, std::uint32_t);
struct is_available : detail::fixed_flag<true> {};
struct is_compiler_available : detail::fixed_flag<false> {};
struct is_linker_available : detail::fixed_flag<false> {};

// Launches. The CPU has a GPU's limits.
SYCL2PTX_QUESTION(device, max_compute_units, std::uint32_t);
SYCL2PTX_QUESTION(device, sub_group_sizes, std::vector<std::size_t>);
SYCL2PTX_QUESTION(device, execution_capabilities, std::vector<execution_capability>);
SYCL2PTX_QUESTION(device, profiling_timer_resolution, std::size_t);
template <int Dimensions = 3>
struct max_work_item_sizes : detail::size_limits<range, Dimensions, 64, 1024, 1024> {};
struct max_work_item_dimensions : detail::fixed_count<3> {};
struct max_work_group_size : detail::fixed_size<1024> {};
struct max_num_sub_groups : detail::fixed_count<32> {};
struct sub_group_independent_forward_progress : detail::fixed_flag<true> {};
struct max_parameter_size : detail::fixed_size<4096> {};
struct printf_buffer_size : detail::fixed_size<64 << 20> {};
struct queue_profiling : detail::fixed_flag<true> {};
struct preferred_interop_user_sync : detail::fixed_flag<true> {};
struct built_in_kernels : detail::empty_answer<std::string> {};
struct built_in_kernel_ids : detail::empty_answer<kernel_id> {};

// Arithmetic. A work-item is scalar, but for pairs of halves.
SYCL2PTX_QUESTION(device, half_fp_config, std::vector<fp_config>);
SYCL2PTX_QUESTION(device, single_fp_config, std::vector<fp_config>);
SYCL2PTX_QUESTION(device, double_fp_config, std::vector<fp_config>);
struct preferred_vector_width_char : detail::fixed_count<1> {};
struct preferred_vector_width_short : detail::fixed_count<1> {};
struct preferred_vector_width_int : detail::fixed_count<1> {};
struct preferred_vector_width_long : detail::fixed_count<1> {};
struct preferred_vector_width_long_long : detail::fixed_count<1> {};
struct preferred_vector_width_float : detail::fixed_count<1> {};
struct preferred_vector_width_double : detail::fixed_count<1> {};
struct preferred_vector_width_half : detail::fixed_count<2> {};
struct native_vector_width_char : detail::fixed_count<1> {};
struct native_vector_width_short : detail::fixed_count<1> {};
struct native_vector_width_int : detail::fixed_count<1> {};
struct native_vector_width_long : detail::fixed_count<1> {};
struct native_vector_width_long_long : detail::fixed_count<1> {};
struct native_vector_width_float : detail::fixed_count<1> {};
struct native_vector_width_double : detail::fixed_count<1> {};
struct native_vector_width_half : detail::fixed_count<2> {};

// Memory.
SYCL2PTX_QUESTION(device, global_mem_size, std::uint64_t);
SYCL2PTX_QUESTION(device, max_mem_alloc_size, std::uint64_t);
SYCL2PTX_QUESTION(device, global_mem_cache_size, std::uint64_t);
SYCL2PTX_QUESTION(device, global_mem_cache_line_size, std::uint32_t);
SYCL2PTX_QUESTION(device, local_mem_type, info::local_mem_type);
SYCL2PTX_QUESTION(device, local_mem_size, std::uint64_t);
SYCL2PTX_QUESTION(device, error_correction_support, bool);
SYCL2PTX_QUESTION(device, host_unified_memory, bool);
SYCL2PTX_QUESTION(device, usm_shared_allocations, bool);
SYCL2PTX_QUESTION(device, usm_system_allocations, bool);
SYCL2PTX_QUESTION(device, atomic_memory_order_capabilities, std::vector<memory_order>);
SYCL2PTX_QUESTION(device, atomic_fence_order_capabilities, std::vector<memory_order>);
SYCL2PTX_QUESTION(device, atomic_memory_scope_capabilities, std::vector<memory_scope>);
SYCL2PTX_QUESTION(device, atomic_fence_scope_capabilities, std::vector<memory_scope>);
struct usm_device_allocations : detail::fixed_flag<true> {};
struct usm_host_allocations : detail::fixed_flag<true> {};
struct global_mem_cache_type
    : detail::fixed_answer<info::global_mem_cache_type, info::global_mem_cache_type::read_write> {};
struct address_bits : detail::fixed_count<64> {};
struct is_endian_little : detail::fixed_flag<true> {};
struct mem_base_addr_align : detail::fixed_count<8 * 128> {}; // in bits, for a `vec<double, 16>`
struct max_constant_buffer_size : detail::fixed_answer<std::uint64_t, 64 << 10> {};
struct max_constant_args : detail::fixed_count<8> {};

// No device has images.
struct image_support : detail::fixed_flag<false> {};
struct max_read_image_args : detail::fixed_count<0> {};
struct max_write_image_args : detail::fixed_count<0> {};
struct max_samplers : detail::fixed_count<0> {};
struct image2d_max_height : detail::fixed_size<0> {};
struct image2d_max_width : detail::fixed_size<0> {};
struct image3d_max_height : detail::fixed_size<0> {};
struct image3d_max_width : detail::fixed_size<0> {};
struct image3d_max_depth : detail::fixed_size<0> {};
struct image_max_buffer_size : detail::fixed_size<0> {};
struct image_max_array_size : detail::fixed_size<0> {};

// No device can be divided.
SYCL2PTX_QUESTION(device, parent_device, sycl::device);
struct partition_max_sub_devices : detail::fixed_count<0> {};
struct partition_properties : detail::empty_answer<partition_property> {};
struct partition_affinity_domains : detail::empty_answer<partition_affinity_domain> {};
struct partition_type_property
    : detail::fixed_answer<partition_property, partition_property::no_partition> {};
struct partition_type_affinity_domain
    : detail::fixed_answer<partition_affinity_domain, partition_affinity_domain::not_applicable> {};

} // namespace sycl::info::device

// Each of these needs the aspect of its name.
namespace sycl::ext::intel::info::device {
SYCL2PTX_QUESTION(device, free_memory, std::uint64_t);
SYCL2PTX_QUESTION(device, memory_bus_width, std::uint32_t);
SYCL2PTX_QUESTION(device, memory_clock_rate, std::uint32_t);
SYCL2PTX_QUESTION(device, pci_address, std::string);
SYCL2PTX_QUESTION(device, uuid, std::array<unsigned char, 16>);
} // namespace sycl::ext::intel::info::device

namespace sycl::ext::oneapi::info::device {
SYCL2PTX_QUESTION(device, num_compute_units, std::size_t);
}

namespace sycl::ext::oneapi::experimental::info::device {
template <int Dimensions>
struct max_work_groups : sycl::detail::size_limits<id, Dimensions, 65535, 65535, 2147483647> {};
SYCL2PTX_QUESTION(device, architecture, experimental::architecture);
struct max_global_work_groups : sycl::detail::fixed_size<2147483647> {};
} // namespace sycl::ext::oneapi::experimental::info::device

namespace sycl::ext::codeplay::experimental::info::device {
struct max_registers_per_work_group : sycl::detail::fixed_count<65536> {};
} // namespace sycl::ext::codeplay::experimental::info::device

#undef SYCL2PTX_QUESTION
