// Whether a launch may use its `range` kernel's direct entry. lowering/direct_entry.py says what
// that takes for granted, and sycl2ptx/launching/direct.py has the same rules.
#pragma once

#include "padded_sizes.hpp"

#include <cstring>

namespace sycl::detail::launching {

constexpr std::size_t direct_index_limit = std::size_t{1} << 31;

// `accessor` is as a kernel takes it: a pointer, its range, the buffer's range and its offset.
inline bool accessor_allows_direct_entry(const std::byte *accessor, std::size_t dimensions) {
  std::size_t sides[9], elements = 1;
  std::memcpy(sides, accessor + sizeof(void *), 3 * dimensions * sizeof *sides);
  for (std::size_t index = 0; index < dimensions; ++index) {
    if (sides[2 * dimensions + index])
      return false;
    elements = capped_product(elements, std::max<std::size_t>(sides[dimensions + index], 1));
  }
  return elements < direct_index_limit;
}

// Its arguments must be bound.
inline bool allows_direct_entry(const checked_launch &launch) {
  const sizes range = padded(launch.range.data(), launch.kernel->dimensions);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t side = std::size_t{launch.grid[axis]} * launch.block[axis];
    if (side < range[2 - axis] || side >= direct_index_limit)
      return false;
  }
  for (const argument_piece &piece : launch.variant->pieces)
    if (piece.kind == piece_kind::accessor &&
        !accessor_allows_direct_entry(launch.arguments.data() + piece.offset, piece.dimensions))
      return false;
  return true;
}

} // namespace sycl::detail::launching
