// A kernel's printf, written to `stdout`.
#pragma once

#include "regions.hpp"

namespace sycl::detail::on_cpu {

// Like CUDA's `vprintf`: returns how many values it took. Throws a `launching::refusal`.
int print(const memory_reader &memory, std::uintptr_t format, std::uintptr_t values);

} // namespace sycl::detail::on_cpu
