// What the handles of platforms, devices and contexts refer to.
#pragma once

#include "../cuda/gpu.hpp"

#include <sycl/platform/context.hpp>

#include <optional>

namespace sycl::detail {

struct device_state {
  device_driver &driver;
  sycl::platform platform;
};

struct platform_state {
  sycl::backend backend;
  std::vector<device> devices;
  std::optional<context> default_context;
};

struct context_state {
  std::vector<device> devices;
  async_handler handler;
  property_list properties;
};

// Null for the CPU.
inline cuda::gpu *gpu_of(const device &target) {
  device_driver &driver = state_of(target)->driver;
  return driver.is_cpu() ? nullptr : static_cast<cuda::gpu *>(&driver);
}

} // namespace sycl::detail
