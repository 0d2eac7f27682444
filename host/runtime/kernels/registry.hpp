// What the launch check and the CPU device need of the registry of kernels.
#pragma once

#include "../device_driver.hpp"

namespace sycl::detail::launching {

// That of `--arch`, among all the kernels that the program has loaded. 75 for sm_75.
std::size_t newest_architecture();

// The device is then told of each kernel whose library is closed.
void note_use_of(device_driver &device);

} // namespace sycl::detail::launching
