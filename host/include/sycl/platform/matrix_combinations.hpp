// Asks a device which forms of `joint_matrix_mad` it has.
#pragma once

#include "info.hpp"

#include <cstddef>
#include <vector>

namespace sycl::ext::oneapi::experimental::matrix {

enum class matrix_type {
  bf16,
  fp16,
  tf32,
  fp32,
  fp64,
  sint8,
  sint16,
  sint32,
  sint64,
  uint8,
  uint16,
  uint32,
  uint64
};

// One form of `joint_matrix_mad`. Its sizes are exact, so the maxima are 0.
struct combination {
  std::size_t max_msize, max_nsize, max_ksize;
  std::size_t msize, nsize, ksize;
  matrix_type atype, btype, ctype, dtype;
};

} // namespace sycl::ext::oneapi::experimental::matrix

namespace sycl::ext::oneapi::experimental::info::device {
struct matrix_combinations {
  using return_type = std::vector<matrix::combination>;
  static return_type of(const sycl::device &);
};
} // namespace sycl::ext::oneapi::experimental::info::device
