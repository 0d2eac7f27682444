// Runs a launch on this machine's cores, as sycl2ptx/runtime/cpu/executor.py does.
#pragma once

#include "../launch.hpp"
#include "cpu_code.hpp"

namespace sycl::detail::on_cpu {

// The code with checks if SYCL2PTX_CHECK asks for them. Throws if the kernel has no such code.
const cpu_code &code_of(const kernel_record &kernel);

// Returns when the kernel has ended. A fault is a sycl::exception that names the place.
void execute(const checked_launch &launch);

} // namespace sycl::detail::on_cpu
