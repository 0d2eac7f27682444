// Changes the PTX of one kernel, as LLVM prints it, before the driver compiles it.
#pragma once

#include "../kernels/kernel_record.hpp"
#include "../launch.hpp"

namespace sycl::detail::launching {

// The entry gets the maximum size and the minimum of work-groups. `bounds` has only one maximum.
std::string with_directives(std::string ptx, const char *symbol, const kernel_bounds &bounds);

// Reads of the local size become constants, so the code suits no other. `local` is padded.
std::string with_local_size(std::string ptx, const sizes &local);

} // namespace sycl::detail::launching
