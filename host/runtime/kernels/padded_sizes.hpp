// Three sizes in SYCL order, whatever the kernel's dimensions. The fastest dimension is the last,
// so the padding goes on the left, and CUDA's order is the reverse.
#pragma once

#include "../launch.hpp"
#include "kernel_record.hpp"

#include <algorithm>

namespace sycl::detail::launching {

inline sizes padded(const std::size_t *first, std::size_t count) {
  sizes result{1, 1, 1};
  std::copy_n(first, count, result.end() - count);
  return result;
}

inline sizes padded(const stored_list<std::size_t> &list) { return padded(list.items, list.count); }

// A request has zeros for what it does not give.
inline bool is_given(const sizes &requested, std::size_t dimensions) {
  return std::any_of(requested.begin(), requested.begin() + dimensions,
                     [](std::size_t size) { return size != 0; });
}

inline sizes from_cuda_order(const std::size_t (&axes)[3]) { return {axes[2], axes[1], axes[0]}; }

// These three give the largest number where the true one does not fit, which no limit allows.
inline std::size_t capped_product(std::size_t a, std::size_t b) {
  std::size_t result;
  return __builtin_mul_overflow(a, b, &result) ? SIZE_MAX : result;
}

inline std::size_t capped_sum(std::size_t a, std::size_t b) { return a + b < a ? SIZE_MAX : a + b; }

inline std::size_t volume(const sizes &sides) {
  return capped_product(capped_product(sides[0], sides[1]), sides[2]);
}

inline std::size_t groups_to_cover(std::size_t size, std::size_t side) {
  return size / side + (size % side != 0);
}

inline std::size_t rounded_up(std::size_t size, std::size_t unit) {
  return capped_product(groups_to_cover(size, unit), unit);
}

} // namespace sycl::detail::launching
