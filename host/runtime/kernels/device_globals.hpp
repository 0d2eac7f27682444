// Each `device_global` has memory on every device that uses it.
#pragma once

#include <cstdint>

namespace sycl::detail::launching {

// Of the variables between these addresses, whose library is being closed.
void release_device_globals(std::uintptr_t begin, std::uintptr_t end);

} // namespace sycl::detail::launching
