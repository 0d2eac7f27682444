// NVIDIA's limits. sycl2ptx/building/kernel_object/scheduler.py stores them from the same tables
// that the Python queues use.
#pragma once

#include "kernel_record.hpp"

namespace sycl::detail::launching {

// The same on every architecture.
struct hardware_limits {
  std::size_t sub_group_size, work_items_per_group;
  std::size_t block[3], grid[3]; // in CUDA order
  std::size_t registers_per_group, private_bytes, static_local_bytes;
  std::size_t groups_per_cluster, first_with_clusters;
  std::size_t usual_work_items;   // of a work-group that we choose
  std::size_t usual_architecture; // without `--arch`
};

// A typical GPU of its architecture. The CPU accepts the launches that one of these does.
struct imitated_gpu {
  std::size_t architecture, multiprocessors;
  std::size_t threads_per_multiprocessor, groups_per_multiprocessor;
  std::size_t local_bytes_per_multiprocessor, reserved_local_bytes, local_allocation_unit;
};

extern "C" const hardware_limits sycl2ptx_hardware_limits;
extern "C" const stored_list<imitated_gpu> sycl2ptx_imitated_gpus; // the oldest first

} // namespace sycl::detail::launching
