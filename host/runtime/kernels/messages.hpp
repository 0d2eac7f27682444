// The wording of what is wrong with a launch.
#pragma once

#include "../launch.hpp"
#include "kernel_record.hpp"

#include <sycl/platform/exception.hpp>

namespace sycl::detail::launching {

// Thrown by the parts of the launch check. It becomes a sycl::exception that names the kernel.
struct refusal {
  errc code;
  std::string reason;
};

[[gnu::format(printf, 1, 2)]] std::string formatted(const char *format, ...);
[[noreturn, gnu::format(printf, 2, 3)]] void refuse(errc code, const char *format, ...);

// Such as "(16, 32)".
std::string shown(const stored_list<std::size_t> &list);
std::string shown(const sizes &padded, std::size_t dimensions);
// `index` is into padded sizes.
std::string dimension_name(std::size_t index, std::size_t dimensions);

} // namespace sycl::detail::launching
