// See bounds_text.hpp.
#include "bounds_text.hpp"
#include "../kernels/messages.hpp"
#include "../kernels/padded_sizes.hpp"
#include "selectors.hpp"
#include "toml.hpp"

#include <cstdlib>

namespace sycl::detail::launching {
namespace {

constexpr char sides_key[] = "max-work-group-size", linear_key[] = "max-linear-work-group-size";
constexpr std::size_t unlimited = SIZE_MAX;

struct size_limit {
  sizes sides{unlimited, unlimited, unlimited};
  std::size_t linear = unlimited;

  std::size_t work_items() const { return std::min(volume(sides), linear); }
};

struct bounds_table {
  table_selectors selectors;
  size_limit maximum;
  std::vector<toml_span> maximum_places;
};

std::vector<std::size_t> sizes_in(const toml_entry &entry, std::size_t most,
                                  const std::string &text) {
  std::vector<std::size_t> found;
  for (const std::string &scalar : entry.scalars)
    for (const std::string &word : split_at(',', scalar)) {
      const bool is_number = word.find_first_not_of(" +0123456789") == word.npos;
      found.push_back(is_number ? std::strtoull(word.c_str(), nullptr, 10) : 0);
    }
  if (found.empty() || found.size() > most || std::count(found.begin(), found.end(), 0))
    refuse_at(text, entry.place.begin, "this is not a work-group size");
  return found;
}

// Keys that do not bear on the maximum size are for the compiler to judge.
bounds_table bounds_table_of(const toml_table &written, const std::string &text) {
  bounds_table table;
  for (const toml_entry &entry : written.entries) {
    std::string key = entry.key[0];
    std::replace(key.begin(), key.end(), '_', '-');
    if (key == "file" || key == "name") {
      if (entry.scalars.size() != 1)
        refuse_at(text, entry.place.begin, "this should be a glob in quotes");
      (key == "file" ? table.selectors.file : table.selectors.name) = entry.scalars[0];
    } else if (key == "calls") {
      table.selectors.calls = entry.scalars;
    } else if (key == sides_key) {
      const std::vector<std::size_t> sides = sizes_in(entry, 3, text);
      table.maximum.sides = padded(sides.data(), sides.size());
      table.maximum_places.push_back(entry.place);
    } else if (key == linear_key) {
      table.maximum.linear = sizes_in(entry, 1, text)[0];
      table.maximum_places.push_back(entry.place);
    }
  }
  return table;
}

void replace(std::string &text, const toml_span &place, const std::string &with) {
  text.replace(place.begin, place.end - place.begin, with);
}

// Only version 2 can tell the kernels of two sources apart.
std::string as_version_2(const std::string &text) {
  const std::vector<toml_table> tables = read_toml(text);
  const std::vector<toml_entry> &opening = tables[0].entries;
  if (opening.empty() && tables.size() == 1)
    return text + (text.empty() || text.back() == '\n' ? "" : "\n") + "version = 2\n";
  if (opening.empty() || opening[0].key != std::vector<std::string>{"version"})
    refuse(errc::invalid, "a bounds file starts with 'version = 2', or 'version = 1'");
  if (opening.size() > 1)
    refuse_at(text, opening[1].place.begin, "a program reads only tables that have a heading");
  const std::string version = opening[0].scalars.size() == 1 ? opening[0].scalars[0] : "";
  if (version == "2")
    return text;
  if (version != "1")
    refuse_at(text, opening[0].place.begin, "this program reads versions 1 and 2");
  std::string converted = text;
  for (std::size_t index = tables.size(); --index;) {
    const toml_table &table = tables[index];
    if (table.is_of_array || table.heading.size() != 2 || table.heading[0] != "kernels")
      refuse_at(text, table.place.begin, "a program reads only [kernels.\"GLOB\"] in version 1");
    replace(converted, table.place, "[[kernels]]\nname = " + toml_string(table.heading[1]));
  }
  replace(converted, opening[0].place, "version = 2");
  return converted;
}

std::vector<bounds_table> bounds_tables_in(const std::string &text) {
  std::vector<bounds_table> tables;
  for (const toml_table &table : read_toml(text)) {
    const std::vector<std::string> &heading = table.heading;
    if (heading.empty())
      continue;
    if (heading[0] != "kernels" || (heading.size() == 1 ? !table.is_of_array : tables.empty()))
      refuse_at(text, table.place.begin, "in version 2 each table starts with [[kernels]]");
    if (heading.size() == 1) // the others are such as [kernels.budget]
      tables.push_back(bounds_table_of(table, text));
  }
  return tables;
}

std::string sides_entry(const sizes &sides) {
  return formatted("%s = [%zu, %zu, %zu]", sides_key, sides[0], sides[1], sides[2]);
}

// Empty if `old` admits the size. The longest sides of (8, 32) and (32, 8) would make a bound of
// 1,024 work-items, so such shapes get a flat one.
std::string wider_entry(const size_limit &old, const sizes &local) {
  sizes sides = old.sides;
  for (std::size_t index = 0; index < 3; ++index)
    sides[index] = std::max(sides[index], local[index]);
  const std::size_t work_items = std::max(old.work_items(), volume(local));
  if (sides == old.sides && work_items == old.work_items())
    return "";
  return volume(sides) == work_items ? sides_entry(sides)
                                     : formatted("%s = %zu", linear_key, work_items);
}

} // namespace

std::string checked_bounds_text(std::string text) {
  const std::string converted = as_version_2(text);
  bounds_tables_in(converted);
  return text.empty() ? converted : text;
}

std::string admitting(std::string text, const kernel_record &kernel, const sizes &local,
                      const std::string &folder) {
  std::string edited = as_version_2(text);
  const std::vector<bounds_table> tables = bounds_tables_in(edited);
  const auto deciding = std::find_if(tables.rbegin(), tables.rend(), [&](const bounds_table &each) {
    return !each.maximum_places.empty() && selects(each.selectors, kernel, folder);
  });
  const bool is_bounded = deciding != tables.rend();
  const std::string entry = is_bounded ? wider_entry(deciding->maximum, local) : sides_entry(local);
  if (entry.empty())
    return text;

  // A table that may be meant for other kernels too stays, and a later one wins over it.
  const table_selectors own = selectors_for(kernel, folder);
  if (is_bounded && deciding->maximum_places.size() == 1 && deciding->selectors.file == own.file &&
      deciding->selectors.name == own.name)
    replace(edited, deciding->maximum_places[0], entry);
  else
    edited +=
        formatted("%s\n[[kernels]]\nfile = %s\nname = %s\n%s\n", edited.back() == '\n' ? "" : "\n",
                  toml_string(own.file).c_str(), toml_string(own.name).c_str(), entry.c_str());
  return edited;
}

} // namespace sycl::detail::launching
