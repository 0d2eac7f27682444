// SYCL2PTX_RECORD=FILE: keeps a bounds file that admits the local sizes of the program's launches.
#pragma once

#include "../launch.hpp"

namespace sycl::detail::launching {

// `local` is padded. A new size is written at once, as the program may never end normally. If that
// fails, it says so on standard error and records no more.
void record_local_size(const kernel_record &kernel, const sizes &local);

} // namespace sycl::detail::launching
