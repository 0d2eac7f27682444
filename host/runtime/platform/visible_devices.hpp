// Which devices the environment lets the program see.
#pragma once

#include "../device_driver.hpp"

namespace sycl::detail {

struct visible_devices {
  std::vector<device_driver *> gpus;
  bool has_cpu = false;
  bool is_forced = false; // SYCL2PTX_DEVICE names one, and every selector gets it
  std::string filter;     // the value of ONEAPI_DEVICE_SELECTOR, if that applies
};

// Throws if a variable is malformed, or if SYCL2PTX_DEVICE names a GPU that is not there.
visible_devices read_visible_devices();

} // namespace sycl::detail
