// What the launch check needs of the registry of kernels.
#pragma once

#include "../device_driver.hpp"

namespace sycl::detail::launching {

// The device is then told of each kernel whose library is closed.
void note_use_of(device_driver &device);

} // namespace sycl::detail::launching
