// Changes a file that other processes may be reading or changing.
#pragma once

#include <functional>
#include <string>

namespace sycl::detail::launching {

// Replaces the file's text with what `edit` makes of it, in one step. A missing file is empty.
// Throws a `refusal`, and the file is then as it was.
void edit_shared_file(const std::string &path,
                      const std::function<std::string(const std::string &)> &edit);

// Without links. Throws a `refusal`.
std::string real_path(const std::string &path);

} // namespace sycl::detail::launching
