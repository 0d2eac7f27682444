// Bounds a kernel to the local size of its launch, for `--specialize`, as
// sycl2ptx/launching/specialization.py does.
#pragma once

#include "../device_driver.hpp"
#include "../kernels/kernel_record.hpp"

#include <functional>

namespace sycl::detail::launching {

// Whether SYCL2PTX_SPECIALIZE allows it.
bool may_specialize(const char *name, const char *symbol);

// The kernel to check and to run. A specialized one has a record of its own, which is made once for
// each size. It is the request's if that is not to be specialized, or does not allow the size.
const kernel_record &kernel_for(const launch_request &request, device_driver &device);

// Its library is being closed. `forget` sees each specialized record before that is freed.
void drop_specializations(const kernel_record &general,
                          const std::function<void(const kernel_record &)> &forget);

} // namespace sycl::detail::launching
