// The forms of `joint_matrix_mad` that a device has. The compiler's list is core/tensor_cores.py.
#include "states.hpp"

#include <sycl/platform/matrix_combinations.hpp>

namespace sycl::ext::oneapi::experimental {

std::vector<matrix::combination> info::device::matrix_combinations::of(const sycl::device &it) {
  using type = matrix::matrix_type;
  const bool has_all = sycl::detail::driver_of(it).limits().architecture >= 80;
  return_type found;
  const auto add_with_depth_16 = [&](type factors, type added, type result) {
    for (const std::size_t rows : {16, 8, 32})
      found.push_back({0, 0, 0, rows, 256 / rows, 16, factors, factors, added, result});
  };
  for (const type added : {type::fp32, type::fp16})
    for (const type result : {type::fp32, type::fp16})
      add_with_depth_16(type::fp16, added, result);
  add_with_depth_16(type::sint8, type::sint32, type::sint32);
  add_with_depth_16(type::uint8, type::sint32, type::sint32);
  if (has_all) {
    add_with_depth_16(type::bf16, type::fp32, type::fp32);
    found.push_back({0, 0, 0, 16, 16, 8, type::tf32, type::tf32, type::fp32, type::fp32});
    found.push_back({0, 0, 0, 8, 8, 4, type::fp64, type::fp64, type::fp64, type::fp64});
  }
  return found;
}

} // namespace sycl::ext::oneapi::experimental
