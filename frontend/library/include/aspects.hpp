namespace sycl {

enum class aspect {
  cpu, gpu, accelerator, custom, emulated, host_debuggable, fp16, fp64, atomic64, image,
  online_compiler, online_linker, queue_profiling, usm_device_allocations, usm_host_allocations,
  usm_atomic_host_allocations, usm_shared_allocations, usm_atomic_shared_allocations,
  usm_system_allocations, ext_intel_device_info_uuid, ext_intel_free_memory,
  ext_intel_memory_bus_width, ext_intel_memory_clock_rate, ext_intel_pci_address,
  ext_oneapi_cuda_cluster_group, ext_oneapi_native_assert, ext_oneapi_ballot_group,
  ext_oneapi_fixed_size_group, ext_oneapi_opportunistic_group, ext_oneapi_tangle_group,
  ext_oneapi_fragment, ext_oneapi_chunk, ext_oneapi_tangle, ext_codeplay_cuda_cluster_group,
  ext_intel_matrix
};

template <aspect A> inline constexpr bool any_device_has_v =
    A != aspect::accelerator && A != aspect::custom && A != aspect::image &&
    A != aspect::ext_intel_matrix;
template <aspect A> inline constexpr bool all_devices_have_v =
    A == aspect::fp16 || A == aspect::fp64 || A == aspect::atomic64;
// A kernel is compiled for the GPU, so it cannot ask for what only the CPU has.
template <aspect A> inline constexpr bool __gpus_have =
    any_device_has_v<A> && A != aspect::cpu && A != aspect::emulated && A != aspect::host_debuggable;
template <int A> inline constexpr bool __gpus_have_number = __gpus_have<aspect(A)>;
template <aspect A> struct any_device_has : std::bool_constant<any_device_has_v<A>> {};
template <aspect A> struct all_devices_have : std::bool_constant<all_devices_have_v<A>> {};

}
