// What the rest of the runtime needs of the registry of kernels.
#pragma once

#include "../device_driver.hpp"

namespace sycl::detail::launching {

// That of `--arch`, among all the kernels that the program has loaded. 75 for sm_75.
std::size_t newest_architecture();

// An inline function's kernel is compiled with each source that includes it, and the linker chooses
// one to be launched. These are the others.
std::vector<const kernel_record *> unused_copies_of(const kernel_record &kernel);

// The device is then told of each kernel whose library is closed.
void note_use_of(device_driver &device);

} // namespace sycl::detail::launching
