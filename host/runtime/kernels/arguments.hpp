// Turns the host's function object into a kernel's arguments.
#pragma once

#include "../launch.hpp"

#include <cstring>

namespace sycl::detail::launching {

// Writes all that needs no memory on the device, and counts the bytes of local memory and of
// streams. `bind_arguments` does the rest. Throws a `refusal`.
void pack_arguments(checked_launch &launch, const void *function);

template <class T> T read_at(const void *bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, static_cast<const std::byte *>(bytes) + offset, sizeof value);
  return value;
}

} // namespace sycl::detail::launching
