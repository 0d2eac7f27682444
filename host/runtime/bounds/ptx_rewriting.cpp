// See ptx_rewriting.hpp.
#include "ptx_rewriting.hpp"
#include "../kernels/messages.hpp"

namespace sycl::detail::launching {

std::string with_directives(std::string ptx, const char *symbol, const kernel_bounds &bounds) {
  const std::size_t end_of_parameters = ptx.find(')', ptx.find(formatted(".entry %s(", symbol)));
  if (end_of_parameters == ptx.npos)
    refuse(errc::build, "its PTX has no entry '%s' to specialize", symbol);
  const std::size_t start = end_of_parameters + 1;
  for (const char *old : {"\n.maxntid ", "\n.minnctapersm "})
    if (const std::size_t at = ptx.find(old, start); at < ptx.find('{', start))
      ptx.erase(at, ptx.find('\n', at + 1) - at);

  const auto &sides = bounds.max_work_group_size;
  std::string directives =
      sides.empty() ? formatted("\n.maxntid %zu", bounds.max_linear_work_group_size)
                    : formatted("\n.maxntid %zu, %zu, %zu", sides[2], sides[1], sides[0]);
  if (bounds.min_work_groups_per_cu)
    directives += formatted("\n.minnctapersm %zu", bounds.min_work_groups_per_cu);
  ptx.insert(start, directives);
  return ptx;
}

std::string with_local_size(std::string ptx, const sizes &local) {
  for (std::size_t index = 0; index < 3; ++index) {
    const std::string read = formatted(", %%ntid.%c;", "zyx"[index]);
    // Inline PTX may use it in other ways, and then goes on reading the same value.
    constexpr char move[] = "\tmov.u32 \t";
    for (std::size_t at = 0; (at = ptx.find(read, at)) != ptx.npos; ++at)
      if (ptx.compare(ptx.rfind('\n', at) + 1, sizeof move - 1, move) == 0)
        ptx.replace(at, read.size(), formatted(", %zu;", local[index]));
  }
  return ptx;
}

} // namespace sycl::detail::launching
