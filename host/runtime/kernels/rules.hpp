// The rules that a launch must meet, as in sycl2ptx/launching/rules.py. Each throws a `refusal`.
#pragma once

#include "../device_driver.hpp"
#include "kernel_record.hpp"

namespace sycl::detail::launching {

const kernel_variant &variant_on(const kernel_record &kernel, const device_driver &device);

// Whether these bounds and the hardware allow a padded local size, registers aside. Never throws.
bool allows(const kernel_bounds &bounds, const sizes &local);

// A kernel on a device that can run it.
struct kernel_on_device {
  kernel_on_device(const kernel_record &kernel, device_driver &target);

  const kernel_record &record;
  device_driver &device;
  const kernel_variant &variant;
  loaded_kernel_facts loaded;
};

// Sizes are padded.
struct launch_shape {
  sizes global, local, group_count, cluster;
  bool has_cluster, is_cooperative;
  std::size_t dynamic_local_bytes;
};

void check_shape(const kernel_on_device &kernel, const launch_shape &shape);

} // namespace sycl::detail::launching
