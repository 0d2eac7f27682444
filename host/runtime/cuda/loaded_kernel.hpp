// A kernel that the driver has compiled for one GPU. Callers make that GPU's context current.
#pragma once

#include "../kernels/kernel_record.hpp"
#include "gpu.hpp"

namespace sycl::detail::cuda {

class loaded_kernel {
public:
  // A `range` kernel's direct entry is loaded if it has one, and the general one on first need.
  loaded_kernel(gpu &on, const kernel_record &stored, bool may_be_direct = true);

  // `pointers` is the caller's to keep, so that a launch allocates nothing.
  void launch(const checked_launch &launch, CUstream stream, std::vector<void *> &pointers);
  std::size_t groups_per_multiprocessor(std::size_t threads, std::size_t dynamic_local_bytes);

  loaded_kernel_facts facts;

private:
  struct unload {
    void operator()(CUmod_st *loaded) const { api.cuModuleUnload(loaded); }
  };

  void compile();
  loaded_kernel &with_general_entry();
  std::size_t attribute(int which) const;
  void make_room_to_print(std::size_t stream_bytes);
  void allow_local_bytes(std::size_t bytes);
  void require_clusters_to_fit(const checked_launch &launch, const launch_config &config);

  gpu &owner;
  const kernel_record &kernel;
  const kernel_variant &variant;
  const bool is_direct;
  std::mutex loading_general;
  std::unique_ptr<loaded_kernel> general;
  std::unique_ptr<CUmod_st, unload> code;
  CUfunc_st *function = nullptr;
  std::mutex opting_in;
  std::atomic<std::size_t> allowed_local_bytes{0};
};

} // namespace sycl::detail::cuda
