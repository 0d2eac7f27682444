// The host compiler compiles kernel code too, but never runs it unless the host calls it directly.
#pragma once

#include <stdexcept>
#include <string>

namespace sycl::detail {

// The body of each function that has no meaning outside a kernel.
[[noreturn]] inline void only_in_kernels(const char *name) {
  throw std::logic_error(std::string("'") + name + "' was called on the host; only a kernel can");
}

} // namespace sycl::detail
