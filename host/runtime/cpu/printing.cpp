// The C library formats each conversion, as it does for a GPU. It is never given the kernel's own
// format or pointers, so `%s` reads only what the work-item may read, and `%n` writes nothing.
#include "printing.hpp"
#include "../kernels/arguments.hpp"
#include "../kernels/messages.hpp"
#include "../kernels/padded_sizes.hpp"

#include <cstdio>
#include <cstdlib>

namespace sycl::detail::on_cpu {
namespace {

constexpr long widest_field = 1 << 24;

// A call's values, packed one after another, each aligned to its size.
class packed_values {
public:
  packed_values(const memory_reader &memory, std::uintptr_t first)
      : address(first), room(memory.room_at(first)) {}

  template <class T> T take() {
    if (!address)
      return 0;
    const std::size_t start = launching::rounded_up(end, sizeof(T));
    end = start + sizeof(T);
    ++taken;
    if (end > room)
      launching::refuse(errc::kernel, "its format asks for more values than it was given");
    return launching::read_at<T>(reinterpret_cast<const void *>(address), start);
  }

  int taken = 0;

private:
  std::uintptr_t address;
  std::size_t room, end = 0;
};

// Such as `%-5.2f`. Each part but the kind may be empty, and the precision starts with its dot.
struct conversion {
  std::string flags, width, precision, length;
  char kind;
};

// Reads from behind a `%`. The kind is 0 if what follows is to be printed as it is.
conversion read_conversion(const char *&text) {
  const auto take = [&](std::size_t count) {
    return std::string(std::exchange(text, text + count), count);
  };
  const auto number = [&] { return take(*text == '*' ? 1 : std::strspn(text, "0123456789")); };
  conversion read;
  read.flags = take(std::strspn(text, "-+ #0"));
  read.width = number();
  if (*text == '.') {
    ++text;
    read.precision = "." + number();
  }
  const bool is_doubled = (*text == 'h' || *text == 'l') && text[1] == *text;
  read.length = take(is_doubled ? 2 : *text && std::strchr("hlzjtL", *text));
  read.kind = *text && std::strchr("diuoxXcspfFeEgGaA%", *text) ? *text++ : '\0';
  return read;
}

std::string converted(const conversion &wanted, packed_values &values,
                      const memory_reader &memory) {
  if (wanted.kind == '%')
    return "%";
  const auto number = [&](const char *written) {
    return *written == '*' ? values.take<int>() : std::strtol(written, nullptr, 10);
  };
  const long columns = number(wanted.width.c_str());
  long digits = wanted.precision.empty() ? -1 : number(wanted.precision.c_str() + 1);
  if (std::labs(columns) > widest_field || (digits > widest_field && wanted.kind != 's'))
    launching::refuse(errc::kernel, "a `%%%c` asks for more than %ld characters", wanted.kind,
                      widest_field);
  const auto with = [&](const char *length, auto value) {
    const std::string format = "%" + wanted.flags + "*.*" + length + wanted.kind;
    return launching::formatted(format.c_str(), static_cast<int>(columns), static_cast<int>(digits),
                                value);
  };
  if (wanted.kind == 's') {
    const std::size_t most = digits < 0 ? SIZE_MAX : static_cast<std::size_t>(digits);
    digits = -1;
    return with("", memory.string_at(values.take<std::uintptr_t>(), most).c_str());
  }
  if (wanted.kind == 'p')
    return with("", values.take<void *>());
  // A kernel has no `long double` and no wide characters, so only an integer keeps its length.
  if (std::strchr("fFeEgGaA", wanted.kind))
    return with("", values.take<double>());
  if (wanted.kind == 'c')
    return with("", values.take<int>());
  if (wanted.length.empty() || wanted.length[0] == 'h')
    return with(wanted.length.c_str(), values.take<int>());
  return with("ll", values.take<long long>());
}

} // namespace

int print(const memory_reader &memory, std::uintptr_t format, std::uintptr_t values) {
  if (!format)
    return -1;
  packed_values packed(memory, values);
  const std::string pattern = memory.string_at(format);
  std::string text;
  for (const char *rest = pattern.c_str(); *rest;) {
    const char *behind = rest + 1;
    const conversion wanted = *rest == '%' ? read_conversion(behind) : conversion{};
    if (wanted.kind) {
      text += converted(wanted, packed, memory);
      rest = behind;
    } else {
      text += *rest++;
    }
  }
  std::fwrite(text.data(), 1, text.size(), stdout); // in one piece, whatever other threads print
  return packed.taken;
}

} // namespace sycl::detail::on_cpu
