// See toml.hpp.
#include "toml.hpp"
#include "../kernels/messages.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace sycl::detail::launching {
namespace {

constexpr char key_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
constexpr int most_nesting = 8;

class toml_reader {
public:
  explicit toml_reader(const std::string &whole) : text(whole) {
    take("\xEF\xBB\xBF"); // a byte-order mark
  }

  std::vector<toml_table> tables() {
    std::vector<toml_table> found(1);
    for (skip_lines(); at < text.size(); skip_lines()) {
      if (text[at] == '[')
        found.push_back(heading());
      else
        add_entry(found.back().entries, 0);
      skip_spaces();
      require(at == text.size() || text[at] == '#' || take("\n") || take("\r\n"),
              "the line should end here");
    }
    return found;
  }

private:
  void require(bool holds, const char *problem) const {
    if (!holds)
      refuse_at(text, at, problem);
  }

  bool take(const char *word) {
    const std::size_t length = std::strlen(word);
    if (text.compare(at, length, word) != 0)
      return false;
    at += length;
    return true;
  }

  std::string take_all(const char *letters) {
    const std::size_t begin = std::exchange(at, at + std::strspn(&text[at], letters));
    return text.substr(begin, at - begin);
  }

  void skip_spaces() { take_all(" \t"); }

  void skip_lines() {
    for (take_all(" \t\r\n"); text[at] == '#'; take_all(" \t\r\n"))
      at = std::min(text.find('\n', at), text.size());
  }

  toml_table heading() {
    const std::size_t begin = at;
    const bool is_of_array = take("[[") || !take("[");
    std::vector<std::string> name = key();
    require(take(is_of_array ? "]]" : "]"), "the table's heading is not closed");
    return {std::move(name), is_of_array, {begin, at}, {}};
  }

  void add_entry(std::vector<toml_entry> &entries, int nesting) {
    const std::size_t begin = at;
    toml_entry entry{key(), {}, {}};
    for (const toml_entry &earlier : entries)
      require(earlier.key != entry.key, "this key is given twice");
    require(take("="), "'=' should follow the key");
    skip_spaces();
    add_value(entry.scalars, nesting);
    entry.place = {begin, at};
    entries.push_back(std::move(entry));
  }

  std::vector<std::string> key() {
    std::vector<std::string> parts;
    do {
      skip_spaces();
      const bool is_quoted = text[at] == '"' || text[at] == '\'';
      parts.push_back(is_quoted ? quoted() : take_all(key_letters));
      require(is_quoted || !parts.back().empty(), "a key should stand here");
      skip_spaces();
    } while (take("."));
    return parts;
  }

  void add_value(std::vector<std::string> &scalars, int nesting) {
    require(nesting < most_nesting, "the value is nested too deeply");
    if (take("[")) {
      for (skip_lines(); !take("]"); skip_lines()) {
        add_value(scalars, nesting + 1);
        skip_lines();
        require(take(",") || text[at] == ']', "the list is not closed");
      }
    } else if (take("{")) {
      std::vector<toml_entry> members;
      for (skip_spaces(); !take("}"); skip_spaces()) {
        add_entry(members, nesting + 1);
        skip_spaces();
        require(take(",") || text[at] == '}', "the inline table is not closed");
      }
    } else {
      scalars.push_back(text[at] == '"' || text[at] == '\'' ? quoted() : unquoted());
    }
  }

  std::string unquoted() {
    if (take("true"))
      return "true";
    if (take("false"))
      return "false";
    std::string number = take_all("0123456789_+-.eE");
    number.erase(std::remove(number.begin(), number.end(), '_'), number.end());
    require(number.find_first_of("0123456789") != number.npos, "a value should stand here");
    return number;
  }

  std::string quoted() {
    require(!take("\"\"\"") && !take("'''"), "a program does not read strings in triple quotes");
    const char quote = text[at++];
    std::string value;
    while (text[at] != quote) {
      require(at < text.size() && text[at] != '\n', "the string is not closed");
      if (quote == '"' && take("\\"))
        value += escaped();
      else
        value += text[at++];
    }
    ++at;
    return value;
  }

  std::string escaped() {
    const std::string letters = "btnfr\"\\", meanings = "\b\t\n\f\r\"\\";
    if (const std::size_t found = letters.find(text[at]); found != letters.npos)
      return ++at, meanings.substr(found, 1);
    const std::size_t digits = take("u") ? 4 : take("U") ? 8 : 0;
    require(digits && std::strspn(&text[at], "0123456789abcdefABCDEF") >= digits,
            "the string has an unknown escape");
    unsigned long point = std::strtoul(text.substr(at, digits).c_str(), nullptr, 16);
    at += digits;
    // In UTF-8, each later byte holds six bits, and the first says how many follow.
    const int later = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    std::string bytes;
    for (int count = 0; count < later; ++count, point >>= 6)
      bytes.insert(bytes.begin(), static_cast<char>(0x80 | (point & 0x3F)));
    return static_cast<char>(later ? 0xFF80 >> later | point : point) + bytes;
  }

  const std::string &text;
  std::size_t at = 0;
};

} // namespace

std::vector<toml_table> read_toml(const std::string &text) { return toml_reader(text).tables(); }

void refuse_at(const std::string &text, std::size_t offset, const char *problem) {
  refuse(errc::invalid, "line %td: %s", 1 + std::count(&text[0], &text[offset], '\n'), problem);
}

std::string toml_string(const std::string &value) {
  std::string text = "\"";
  for (const char letter : value)
    if (letter == '"' || letter == '\\')
      text += {'\\', letter};
    else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F')
      text += formatted("\\u%04X", letter);
    else
      text += letter;
  return text + '"';
}

} // namespace sycl::detail::launching
