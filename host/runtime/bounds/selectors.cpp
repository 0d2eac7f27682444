// See selectors.hpp.
#include "selectors.hpp"

#include <algorithm>
#include <fnmatch.h>

namespace sycl::detail::launching {
namespace {

std::string as_glob(const std::string &text) {
  std::string glob;
  for (const char letter : text)
    if (letter == '*' || letter == '?' || letter == '[')
      glob += {'[', letter, ']'};
    else
      glob += letter;
  return glob;
}

// Without `.` and `..`. It is absolute unless it stands for the end of a path.
std::string file_glob(const std::string &written, const std::string &folder) {
  const bool is_relative = written.rfind("./", 0) == 0 || written.rfind("../", 0) == 0;
  std::string glob;
  for (const std::string &part :
       split_at('/', is_relative ? as_glob(folder) + "/" + written : written))
    if (part == "..")
      glob.erase(std::min(glob.rfind('/'), glob.size()));
    else if (part != ".")
      glob += "/" + part;
  return is_relative || written[0] == '/' ? glob : "*" + glob;
}

// It stays right when a checkout is moved, if the bounds file is in it.
std::string path_from(const std::string &folder, const std::string &path) {
  const std::vector<std::string> from = split_at('/', folder), to = split_at('/', path);
  auto [above, below] = std::mismatch(from.begin(), from.end(), to.begin(), to.end());
  if (above == from.begin())
    return path;
  std::string relative = above == from.end() ? "./" : "";
  for (; above != from.end(); ++above)
    relative += "../";
  for (; below != to.end(); ++below)
    relative += *below + "/";
  relative.pop_back();
  return relative;
}

} // namespace

bool matches(const std::string &name, const std::string &glob) {
  return name == glob || fnmatch(glob.c_str(), name.c_str(), FNM_NOESCAPE) == 0;
}

bool selects(const table_selectors &table, const kernel_record &kernel, const std::string &folder) {
  const auto matches_any = [](const auto &names, const std::string &glob) {
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string &name) { return matches(name, glob); });
  };
  if (!matches(kernel.name, table.name))
    return false;
  for (const std::string &glob : table.calls)
    if (!matches_any(split_at('\n', kernel.calls), glob))
      return false;
  return table.file.empty() || matches_any(kernel.files, file_glob(table.file, folder));
}

table_selectors selectors_for(const kernel_record &kernel, const std::string &folder) {
  return {as_glob(path_from(folder, kernel.files[0])), as_glob(kernel.name), {}};
}

std::vector<std::string> split_at(char separator, const std::string &text) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; (at = text.find_first_not_of(separator, at)) != text.npos;) {
    parts.push_back(text.substr(at, text.find(separator, at) - at));
    at += parts.back().size();
  }
  return parts;
}

} // namespace sycl::detail::launching
