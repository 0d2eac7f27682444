// How a bounds file's tables name kernels, as in sycl2ptx/bounds/selectors.py.
#pragma once

#include "../kernels/kernel_record.hpp"

#include <string>
#include <vector>

namespace sycl::detail::launching {

// Each is a glob, as the file spells it.
struct table_selectors {
  std::string file, name = "*";
  std::vector<std::string> calls;
};

bool matches(const std::string &name, const std::string &glob);

// `folder` is that of the bounds file, as a real path.
bool selects(const table_selectors &table, const kernel_record &kernel, const std::string &folder);

// They select this kernel alone.
table_selectors selectors_for(const kernel_record &kernel, const std::string &folder);

// The parts that are not empty.
std::vector<std::string> split_at(char separator, const std::string &text);

} // namespace sycl::detail::launching
