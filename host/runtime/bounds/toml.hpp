// Reads as much of TOML as bounds files use, and keeps the place of everything that it reads.
#pragma once

#include <string>
#include <vector>

namespace sycl::detail::launching {

struct toml_span {
  std::size_t begin, end;
};

struct toml_entry {
  std::vector<std::string> key;     // its dotted parts
  std::vector<std::string> scalars; // strings without their quotes, or a list's; none of a table
  toml_span place;                  // from the key to the end of the value
};

struct toml_table {
  std::vector<std::string> heading; // empty for what comes before any heading
  bool is_of_array;                 // [[heading]]
  toml_span place;                  // of the heading
  std::vector<toml_entry> entries;
};

// The first has no heading. Throws a `refusal`.
std::vector<toml_table> read_toml(const std::string &text);

// Throws a `refusal` that names the line of this offset.
[[noreturn]] void refuse_at(const std::string &text, std::size_t offset, const char *problem);

std::string toml_string(const std::string &value);

} // namespace sycl::detail::launching
