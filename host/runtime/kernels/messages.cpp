// See messages.hpp.
#include "messages.hpp"

#include <cstdarg>
#include <cstdio>

namespace sycl::detail::launching {
namespace {

std::string formatted_list(const char *format, std::va_list values) {
  std::va_list again;
  va_copy(again, values);
  const int length = std::vsnprintf(nullptr, 0, format, values);
  std::string text(length < 0 ? 0 : static_cast<std::size_t>(length), '\0');
  std::vsnprintf(text.data(), text.size() + 1, format, again);
  va_end(again);
  return text;
}

} // namespace

std::string formatted(const char *format, ...) {
  std::va_list values;
  va_start(values, format);
  std::string text = formatted_list(format, values);
  va_end(values);
  return text;
}

void refuse(errc code, const char *format, ...) {
  std::va_list values;
  va_start(values, format);
  std::string reason = formatted_list(format, values);
  va_end(values);
  throw refusal{code, std::move(reason)};
}

std::string shown(const stored_list<std::size_t> &list) {
  std::string text = "(";
  for (const std::size_t &size : list)
    text += formatted("%s%zu", &size == list.begin() ? "" : ", ", size);
  return text + ")";
}

std::string shown(const sizes &padded, std::size_t dimensions) {
  return shown({padded.data() + 3 - dimensions, dimensions});
}

std::string dimension_name(std::size_t index, std::size_t dimensions) {
  return formatted("SYCL dimension %zu (CUDA's %c)", index + dimensions - 3, "zyx"[index]);
}

} // namespace sycl::detail::launching
