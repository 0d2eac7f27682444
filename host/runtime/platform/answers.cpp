// The answers of `get_info` and `has` that are not constants in platform/info.hpp.
#include "states.hpp"

#include <sycl/values/memory_model.hpp>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace sycl {

namespace {

namespace cuda = detail::cuda;
using detail::gpu_of;

// The first value of this name in /proc/cpuinfo, or nothing.
std::string cpu_fact(const char *name) {
  std::FILE *file = std::fopen("/proc/cpuinfo", "re");
  std::string value;
  for (char line[256]; file && value.empty() && std::fgets(line, sizeof line, file);)
    if (const char *colon = std::strstr(line, ": "); colon && std::strstr(line, name) == line)
      value.assign(colon + 2, std::strcspn(colon + 2, "\n"));
  if (file)
    std::fclose(file);
  return value;
}

std::uint64_t system_value(int name) { return std::max(sysconf(name), 0L); }

std::uint32_t attribute_or(const device &target, int which, std::uint32_t on_cpu) {
  const cuda::gpu *gpu = gpu_of(target);
  return gpu ? static_cast<std::uint32_t>(gpu->attribute(which)) : on_cpu;
}

cuda::gpu &required_gpu(const device &target, const char *question) {
  if (target.is_cpu())
    detail::fail(errc::feature_not_supported,
                 std::string("only a GPU has a ") + question + "; ask device::has first");
  return *gpu_of(target);
}

std::vector<memory_order> all_orders() {
  return {memory_order::relaxed, memory_order::acquire, memory_order::release,
          memory_order::acq_rel, memory_order::seq_cst};
}

std::vector<memory_scope> all_scopes() {
  return {memory_scope::work_item, memory_scope::sub_group, memory_scope::work_group,
          memory_scope::device, memory_scope::system};
}

std::vector<info::fp_config> ieee_arithmetic() {
  using config = info::fp_config;
  return {config::denorm,        config::inf_nan,      config::round_to_nearest,
          config::round_to_zero, config::round_to_inf, config::fma};
}

} // namespace

bool device::has(aspect feature) const {
  const auto gpu_has = [&](int which) { return attribute_or(*this, which, 1) != 0; };
  switch (feature) {
  case aspect::fp16:
  case aspect::fp64:
  case aspect::atomic64:
  case aspect::queue_profiling:
  case aspect::usm_device_allocations:
  case aspect::usm_host_allocations:
  case aspect::ext_intel_free_memory:
  case aspect::ext_oneapi_native_assert:
  case aspect::ext_oneapi_ballot_group:
  case aspect::ext_oneapi_fixed_size_group:
  case aspect::ext_oneapi_opportunistic_group:
  case aspect::ext_oneapi_tangle_group:
  case aspect::ext_oneapi_fragment:
  case aspect::ext_oneapi_chunk:
  case aspect::ext_oneapi_tangle:
    return true;
  case aspect::cpu:
    return is_cpu();
  case aspect::gpu:
  case aspect::ext_intel_device_info_uuid:
  case aspect::ext_intel_memory_bus_width:
  case aspect::ext_intel_memory_clock_rate:
  case aspect::ext_intel_pci_address:
    return is_gpu();
  case aspect::usm_shared_allocations:
    return gpu_has(cuda::DEVICE_ATTRIBUTE_MANAGED_MEMORY);
  case aspect::usm_atomic_host_allocations:
    return gpu_has(cuda::DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED);
  case aspect::usm_atomic_shared_allocations:
    return gpu_has(cuda::DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS);
  case aspect::usm_system_allocations: // not the CPU, where SYCL2PTX_CHECK would refuse them
    return is_gpu() && gpu_has(cuda::DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
  case aspect::ext_oneapi_cuda_cluster_group:
  case aspect::ext_codeplay_cuda_cluster_group:
    return state->driver.limits().architecture >= 90;
  case aspect::accelerator:
  case aspect::custom:
  case aspect::emulated:
  case aspect::host_debuggable:
  case aspect::image:
  case aspect::online_compiler:
  case aspect::online_linker:
  case aspect::ext_intel_matrix:
    break;
  }
  return false;
}

#define SYCL2PTX_ANSWER(NAME) NAME::return_type NAME::of([[maybe_unused]] const subject &it)

namespace info::platform {

using subject = sycl::platform;

SYCL2PTX_ANSWER(name) {
  return it.get_backend() == backend::ext_oneapi_cuda ? "sycl2ptx on NVIDIA CUDA"
                                                      : "sycl2ptx on the CPU";
}
SYCL2PTX_ANSWER(vendor) { return "sycl2ptx"; }
SYCL2PTX_ANSWER(version) { return device::driver_version::of(it.get_devices().front()); }
SYCL2PTX_ANSWER(profile) { return "FULL_PROFILE"; }

} // namespace info::platform

namespace info::context {

using subject = sycl::context;

SYCL2PTX_ANSWER(platform) { return it.get_platform(); }
SYCL2PTX_ANSWER(devices) { return it.get_devices(); }
SYCL2PTX_ANSWER(atomic_memory_order_capabilities) { return all_orders(); }
SYCL2PTX_ANSWER(atomic_fence_order_capabilities) { return all_orders(); }
SYCL2PTX_ANSWER(atomic_memory_scope_capabilities) { return all_scopes(); }
SYCL2PTX_ANSWER(atomic_fence_scope_capabilities) { return all_scopes(); }

} // namespace info::context

namespace info::device {

using subject = sycl::device;

SYCL2PTX_ANSWER(device_type) { return it.is_cpu() ? return_type::cpu : return_type::gpu; }
SYCL2PTX_ANSWER(platform) { return it.get_platform(); }
SYCL2PTX_ANSWER(name) {
  const std::string text = it.is_gpu() ? gpu_of(it)->name() : cpu_fact("model name");
  return text.empty() ? "CPU" : text;
}
SYCL2PTX_ANSWER(vendor) { return it.is_gpu() ? "NVIDIA Corporation" : cpu_fact("vendor_id"); }
SYCL2PTX_ANSWER(vendor_id) { // as on the PCI bus
  const std::string maker = vendor::of(it);
  return it.is_gpu()               ? 0x10de
         : maker == "GenuineIntel" ? 0x8086
         : maker == "AuthenticAMD" ? 0x1022
                                   : 0;
}
SYCL2PTX_ANSWER(version) { // the compute capability
  const int architecture = detail::driver_of(it).limits().architecture;
  return std::to_string(architecture / 10) + "." + std::to_string(architecture % 10);
}
SYCL2PTX_ANSWER(backend_version) { return version::of(it); }
SYCL2PTX_ANSWER(driver_version) {
  return it.is_gpu() ? "CUDA " + cuda::spelled_version() : "built in";
}
SYCL2PTX_ANSWER(profile) { return "FULL_PROFILE"; }
SYCL2PTX_ANSWER(aspects) {
  return_type found;
  for (int each = 0; each <= static_cast<int>(aspect::ext_oneapi_native_assert); ++each)
    if (it.has(static_cast<aspect>(each)))
      found.push_back(static_cast<aspect>(each));
  return found;
}
SYCL2PTX_ANSWER(extensions) { // how SYCL 1.2.1 asks for aspects
  return {"cl_khr_fp16", "cl_khr_fp64", "cl_khr_int64_base_atomics",
          "cl_khr_int64_extended_atomics"};
}
SYCL2PTX_ANSWER(max_clock_frequency) {
  if (it.is_cpu())
    return static_cast<return_type>(std::strtoul(cpu_fact("cpu MHz").c_str(), nullptr, 10));
  return attribute_or(it, cuda::DEVICE_ATTRIBUTE_CLOCK_RATE, 0) / 1000;
}

SYCL2PTX_ANSWER(max_compute_units) {
  return static_cast<return_type>(detail::driver_of(it).limits().multiprocessors);
}
SYCL2PTX_ANSWER(sub_group_sizes) { return {32}; }
SYCL2PTX_ANSWER(execution_capabilities) { return {execution_capability::exec_kernel}; }
SYCL2PTX_ANSWER(profiling_timer_resolution) { return it.is_gpu() ? 1000 : 1; }

SYCL2PTX_ANSWER(half_fp_config) { return ieee_arithmetic(); }
SYCL2PTX_ANSWER(single_fp_config) { return ieee_arithmetic(); }
SYCL2PTX_ANSWER(double_fp_config) { return ieee_arithmetic(); }

SYCL2PTX_ANSWER(global_mem_size) {
  std::size_t bytes = system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE);
  if (const cuda::gpu *gpu = gpu_of(it))
    SYCL2PTX_CALL(*gpu, cuDeviceTotalMem_v2, &bytes, gpu->handle);
  return bytes;
}
SYCL2PTX_ANSWER(max_mem_alloc_size) { return global_mem_size::of(it); }
SYCL2PTX_ANSWER(global_mem_cache_size) {
  return attribute_or(it, cuda::DEVICE_ATTRIBUTE_L2_CACHE_SIZE,
                      static_cast<std::uint32_t>(system_value(_SC_LEVEL2_CACHE_SIZE)));
}
SYCL2PTX_ANSWER(global_mem_cache_line_size) { return it.is_gpu() ? 128 : 64; }
SYCL2PTX_ANSWER(local_mem_type) { return it.is_gpu() ? return_type::local : return_type::global; }
SYCL2PTX_ANSWER(local_mem_size) { return detail::driver_of(it).limits().max_local_bytes; }
SYCL2PTX_ANSWER(error_correction_support) {
  return attribute_or(it, cuda::DEVICE_ATTRIBUTE_ECC_ENABLED, 0) != 0;
}
SYCL2PTX_ANSWER(host_unified_memory) {
  return attribute_or(it, cuda::DEVICE_ATTRIBUTE_INTEGRATED, 1) != 0;
}
SYCL2PTX_ANSWER(usm_shared_allocations) { return it.has(aspect::usm_shared_allocations); }
SYCL2PTX_ANSWER(usm_system_allocations) { return it.has(aspect::usm_system_allocations); }
SYCL2PTX_ANSWER(atomic_memory_order_capabilities) { return all_orders(); }
SYCL2PTX_ANSWER(atomic_fence_order_capabilities) { return all_orders(); }
SYCL2PTX_ANSWER(atomic_memory_scope_capabilities) { return all_scopes(); }
SYCL2PTX_ANSWER(atomic_fence_scope_capabilities) { return all_scopes(); }

SYCL2PTX_ANSWER(parent_device) { detail::fail(errc::invalid, "only a sub-device has a parent"); }

} // namespace info::device

namespace ext::intel::info::device {

using subject = sycl::device;

SYCL2PTX_ANSWER(free_memory) {
  std::size_t bytes = system_value(_SC_AVPHYS_PAGES) * system_value(_SC_PAGESIZE), total = 0;
  if (cuda::gpu *gpu = gpu_of(it)) {
    const cuda::in_context current(*gpu);
    SYCL2PTX_CALL(*gpu, cuMemGetInfo_v2, &bytes, &total);
  }
  return bytes;
}
SYCL2PTX_ANSWER(memory_bus_width) {
  required_gpu(it, "memory_bus_width");
  return attribute_or(it, cuda::DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 0);
}
SYCL2PTX_ANSWER(memory_clock_rate) {
  required_gpu(it, "memory_clock_rate");
  return attribute_or(it, cuda::DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 0) / 1000;
}
SYCL2PTX_ANSWER(pci_address) {
  const cuda::gpu &gpu = required_gpu(it, "pci_address");
  char text[64];
  std::snprintf(text, sizeof text, "%04zx:%02zx:%02zx.0",
                gpu.attribute(cuda::DEVICE_ATTRIBUTE_PCI_DOMAIN_ID),
                gpu.attribute(cuda::DEVICE_ATTRIBUTE_PCI_BUS_ID),
                gpu.attribute(cuda::DEVICE_ATTRIBUTE_PCI_DEVICE_ID));
  return text;
}
SYCL2PTX_ANSWER(uuid) {
  const cuda::gpu &gpu = required_gpu(it, "uuid");
  return_type bytes{};
  SYCL2PTX_CALL(gpu, cuDeviceGetUuid_v2, bytes.data(), gpu.handle);
  return bytes;
}

} // namespace ext::intel::info::device

std::size_t ext::oneapi::info::device::num_compute_units::of(const sycl::device &it) {
  return it.get_info<sycl::info::device::max_compute_units>();
}

namespace ext::oneapi::experimental {
architecture info::device::architecture::of(const sycl::device &it) {
  if (it.is_cpu())
    return return_type::x86_64;
  const int capability = sycl::detail::driver_of(it).limits().architecture;
  return capability <= 90 ? return_type(capability) : return_type::unknown; // it has no name
}
} // namespace ext::oneapi::experimental

#undef SYCL2PTX_ANSWER

} // namespace sycl
