// Edits the text of a bounds file (see docs/bounds.md), and keeps all that it need not change.
#pragma once

#include "../launch.hpp"

namespace sycl::detail::launching {

// Both take an empty text for a new file, and throw a `refusal` if they cannot read the text.
std::string checked_bounds_text(std::string text);

// The maximum that the file gives the kernel then admits `local`, which is padded, and all that it
// admitted before. `folder` is the file's, as a real path.
std::string admitting(std::string text, const kernel_record &kernel, const sizes &local,
                      const std::string &folder);

} // namespace sycl::detail::launching
