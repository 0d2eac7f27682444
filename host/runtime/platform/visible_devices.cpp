// Reads SYCL2PTX_DEVICE and ONEAPI_DEVICE_SELECTOR. The first wins if both are set.
#include "visible_devices.hpp"
#include "../cuda/gpu.hpp"

#include <cctype>
#include <cstdlib>
#include <string_view>

namespace sycl::detail {

namespace {

using std::string_view;

string_view variable(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

// Removes the text up to the first separator, and returns it.
string_view take_until(string_view &text, char separator) {
  const string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(first.size() + 1, text.size()));
  return first;
}

// -1 unless the text is a small number.
int number_in(string_view text) {
  const bool is_number =
      !text.empty() && text.size() < 9 && text.find_first_not_of("0123456789") == string_view::npos;
  return is_number ? std::stoi(std::string(text)) : -1;
}

bool is_among(string_view word, std::initializer_list<string_view> words) {
  for (const string_view each : words)
    if (each == word)
      return true;
  return false;
}

int ordinal_of(device_driver *driver) { return static_cast<cuda::gpu *>(driver)->ordinal; }

visible_devices forced_device(string_view name) {
  if (name == "cpu")
    return {{}, true, true, ""};
  const std::string setting = "SYCL2PTX_DEVICE is '" + std::string(name) + "'";
  const int ordinal = name.substr(0, 5) == "cuda:" ? number_in(name.substr(5)) : -1;
  if (ordinal < 0 && name != "cuda")
    fail(errc::invalid, setting + "; it takes cpu, cuda or cuda:N");
  std::string usable;
  for (device_driver *each : gpu_drivers()) {
    if (ordinal < 0 || ordinal == ordinal_of(each))
      return {{each}, false, true, ""};
    usable += (usable.empty() ? "" : ", ") + static_cast<cuda::gpu *>(each)->label();
  }
  fail(errc::runtime,
       setting + ", but " + (usable.empty() ? cuda::why_no_gpu() : "the GPUs are " + usable));
}

// A filter is terms such as `cuda:0,1` or `!*:cpu`, with semicolons between them. A device passes
// if no term with `!` names it, and another does or there are no others.
bool passes(const std::string &filter, bool is_cpu, int ordinal) {
  std::string lower;
  for (const unsigned char each : filter)
    lower += static_cast<char>(std::tolower(each));

  bool has_accepting_term = false, is_accepted = false, is_discarded = false;
  for (string_view terms = lower; !terms.empty();) {
    string_view term = take_until(terms, ';');
    if (term.empty())
      continue;
    const bool discards = term.front() == '!';
    term.remove_prefix(discards ? 1 : 0);
    has_accepting_term |= !discards;
    const string_view backend = take_until(term, ':');
    do {
      string_view division = take_until(term, ',');
      const string_view which = take_until(division, '.');
      if (!is_among(backend, {"*", "cuda", "native_cpu", "opencl", "level_zero", "hip"}) ||
          !(is_among(which, {"*", "cpu", "gpu", "fpga"}) || number_in(which) >= 0))
        fail(errc::invalid, "ONEAPI_DEVICE_SELECTOR is '" + filter +
                                "'; it takes terms such as cuda:0, *:cpu or !cuda:*, with ';' "
                                "between them");
      // `opencl:cpu` is how users of DPC++ ask for the CPU.
      const bool has_backend = is_among(backend, {"*", is_cpu ? "native_cpu" : "cuda"}) ||
                               (backend == "opencl" && which == "cpu");
      const bool has_device =
          is_among(which, {"*", is_cpu ? "cpu" : "gpu"}) || number_in(which) == ordinal;
      if (has_backend && has_device && division.empty())
        (discards ? is_discarded : is_accepted) = true;
    } while (!term.empty());
  }
  return !is_discarded && (is_accepted || !has_accepting_term);
}

} // namespace

visible_devices read_visible_devices() {
  if (const string_view name = variable("SYCL2PTX_DEVICE"); !name.empty())
    return forced_device(name);
  visible_devices visible;
  visible.filter = variable("ONEAPI_DEVICE_SELECTOR");
  visible.has_cpu = passes(visible.filter, true, 0);
  for (device_driver *each : gpu_drivers())
    if (passes(visible.filter, false, ordinal_of(each)))
      visible.gpus.push_back(each);
  return visible;
}

} // namespace sycl::detail
