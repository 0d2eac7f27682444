// The host compiler compiles kernel code too, but never runs it unless the host calls it directly.
#pragma once

#include "../platform/exception.hpp"

namespace sycl::detail {

// The body of each function that has no meaning outside a kernel.
[[noreturn]] inline void only_in_kernels(const char *name) {
  throw exception(errc::feature_not_supported,
                  std::string("'") + name + "' was called on the host; only a kernel can");
}

} // namespace sycl::detail
