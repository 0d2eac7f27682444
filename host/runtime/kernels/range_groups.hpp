// Chooses the work-groups of a launch that gives none, as sycl2ptx/launching/range_groups.py does.
#pragma once

#include "../launch.hpp"
#include "kernel_record.hpp"

namespace sycl::detail::launching {

// Sizes are padded. `max_work_items` is what the kernel's registers allow.
sizes choose_group(const sizes &extent, std::size_t dimensions, const kernel_bounds &bounds,
                   std::size_t max_work_items);

} // namespace sycl::detail::launching
