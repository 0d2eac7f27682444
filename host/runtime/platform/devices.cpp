// Lists the platforms and their devices, and chooses among them.
#include "states.hpp"
#include "visible_devices.hpp"

#include <sycl/platform/selectors.hpp>

#include <algorithm>
#include <ostream>

namespace sycl {

namespace {

// These states are never freed, so copying a handle need not count.
template <class State> std::shared_ptr<State> uncounted(State *state) {
  return {std::shared_ptr<State>(), state};
}

struct machine {
  detail::visible_devices visible = detail::read_visible_devices();
  std::vector<platform> platforms;

  machine() {
    if (!visible.gpus.empty())
      add(backend::ext_oneapi_cuda, visible.gpus);
    if (visible.has_cpu)
      add(backend::ext_oneapi_native_cpu, {&detail::cpu_driver()});
  }

  void add(backend which, const std::vector<detail::device_driver *> &drivers) {
    auto *state = new detail::platform_state{which, {}, {}};
    const platform &made = platforms.emplace_back(detail::from_state(), uncounted(state));
    for (detail::device_driver *driver : drivers)
      state->devices.emplace_back(detail::from_state(),
                                  uncounted(new detail::device_state{*driver, made}));
    state->default_context.emplace(state->devices);
  }
};

const machine &this_machine() {
  static const machine *const found = new machine;
  return *found;
}

[[noreturn]] void fail_to_select(const std::vector<device> &devices) {
  const detail::visible_devices &visible = this_machine().visible;
  std::string text =
      devices.empty() ? "there is no device" : "the selector accepts no device among";
  for (const device &each : devices)
    text += (each == devices.front() ? " '" : ", '") + each.get_info<info::device::name>() + "'";
  if (!visible.filter.empty())
    text += "; ONEAPI_DEVICE_SELECTOR is '" + visible.filter + "'";
  if (detail::gpu_drivers().empty())
    text += "; no GPU can be used: " + detail::cuda::why_no_gpu();
  detail::fail(errc::runtime, text + "; SYCL2PTX_DEVICE=cpu gives every selector the CPU");
}

const char *spelled(backend which) {
  static const char *const names[] = {
      "host", "opencl",         "ext_oneapi_level_zero", "ext_oneapi_cuda",
      "all",  "ext_oneapi_hip", "ext_oneapi_native_cpu"};
  return names[static_cast<int>(which)];
}

} // namespace

std::ostream &operator<<(std::ostream &out, backend which) { return out << spelled(which); }

void detail::require_backend(backend asked, backend actual) {
  if (asked != actual)
    fail(errc::backend_mismatch, std::string("the object's back end is ") + spelled(actual) +
                                     ", not " + spelled(asked) + "; ask get_backend");
}

device detail::select_device(const std::function<int(const device &)> &score) {
  const std::vector<device> devices = device::get_devices();
  const device *best = nullptr;
  int best_score = -1;
  for (const device &each : devices)
    if (const int points = score(each); points > best_score) {
      best = &each;
      best_score = points;
    }
  if (this_machine().visible.is_forced)
    return devices.front();
  if (!best)
    fail_to_select(devices);
  return *best;
}

int default_selector_v(const device &candidate) { return candidate.is_gpu() ? 500 : 300; }
int cpu_selector_v(const device &candidate) { return candidate.is_cpu() ? 1000 : -1; }
int gpu_selector_v(const device &candidate) { return candidate.is_gpu() ? 1000 : -1; }
int accelerator_selector_v(const device &candidate) {
  return candidate.is_accelerator() ? 1000 : -1;
}

int detail::aspect_filter::operator()(const device &candidate) const {
  const auto has = [&](aspect feature) { return candidate.has(feature); };
  const bool fits = std::all_of(required.begin(), required.end(), has) &&
                    std::none_of(denied.begin(), denied.end(), has);
  return fits ? default_selector_v(candidate) : -1;
}

device device_selector::select_device() const { return device(*this); }
int default_selector::operator()(const device &candidate) const {
  return default_selector_v(candidate);
}
int cpu_selector::operator()(const device &candidate) const { return cpu_selector_v(candidate); }
int gpu_selector::operator()(const device &candidate) const { return gpu_selector_v(candidate); }
int accelerator_selector::operator()(const device &candidate) const {
  return accelerator_selector_v(candidate);
}

device::device() : device(default_selector_v) {}
backend device::get_backend() const noexcept { return state->platform.get_backend(); }
bool device::is_cpu() const { return state->driver.is_cpu(); }
platform device::get_platform() const { return state->platform; }
detail::device_driver &detail::driver_of(const device &target) { return state_of(target)->driver; }

bool device::has_extension(const std::string &extension) const {
  for (const std::string &each : get_info<info::device::extensions>())
    if (each == extension)
      return true;
  return false;
}

std::vector<device> device::get_devices(info::device_type type) {
  if (type == info::device_type::automatic && !this_machine().platforms.empty())
    return {device()};
  std::vector<device> found;
  for (const platform &each : this_machine().platforms)
    for (const device &member : each.get_devices(type))
      found.push_back(member);
  return found;
}

void device::refuse_to_divide() {
  detail::fail(errc::feature_not_supported, "no device can be divided into sub-devices");
}

CUdevice detail::native_object<backend::ext_oneapi_cuda, device>::of(const device &gpu) {
  return gpu_of(gpu)->handle;
}

platform::platform() : platform(default_selector_v) {}
std::vector<platform> platform::get_platforms() { return this_machine().platforms; }
backend platform::get_backend() const noexcept { return state->backend; }
context platform::khr_get_default_context() const { return *state->default_context; }
context platform::ext_oneapi_get_default_context() const { return khr_get_default_context(); }

// All devices of a platform have one type.
std::vector<device> platform::get_devices(info::device_type type) const {
  const device &first = state->devices.front();
  if (type == info::device_type::automatic)
    return {first};
  if (type == info::device_type::all || type == first.get_info<info::device::device_type>())
    return state->devices;
  return {};
}

bool platform::has(aspect feature) const {
  return std::all_of(state->devices.begin(), state->devices.end(),
                     [&](const device &each) { return each.has(feature); });
}

bool platform::has_extension(const std::string &extension) const {
  return state->devices.front().has_extension(extension);
}

} // namespace sycl
