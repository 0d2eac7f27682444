// Contexts. They cost nothing: on a GPU all of them use its primary context.
#include "states.hpp"

namespace sycl {

context::context(const std::vector<device> &devices, async_handler handler,
                 const property_list &properties)
    : handle(std::make_shared<detail::context_state>(
          detail::context_state{devices, std::move(handler), properties})) {
  if (devices.empty())
    detail::fail(errc::invalid, "a context needs at least one device");
  for (const device &each : devices)
    if (each.get_platform() != get_platform())
      detail::fail(errc::invalid,
                   "a context holds devices of one platform, so not a GPU and the CPU");
}

context::context(const std::vector<device> &devices, const property_list &properties)
    : context(devices, async_handler(), properties) {}
context::context(const platform &all_of, async_handler handler, const property_list &properties)
    : context(all_of.get_devices(), std::move(handler), properties) {}
context::context(const platform &all_of, const property_list &properties)
    : context(all_of, async_handler(), properties) {}
context::context(const device &only, async_handler handler, const property_list &properties)
    : context(std::vector<device>{only}, std::move(handler), properties) {}
context::context(const device &only, const property_list &properties)
    : context(only, async_handler(), properties) {}
context::context(async_handler handler, const property_list &properties)
    : context(device(), std::move(handler), properties) {}
context::context(const property_list &properties) : context(device(), properties) {}

backend context::get_backend() const noexcept { return state->devices.front().get_backend(); }
platform context::get_platform() const { return state->devices.front().get_platform(); }
std::vector<device> context::get_devices() const { return state->devices; }
const property_list &context::given_properties() const noexcept { return state->properties; }

const async_handler &detail::handler_of(const context &owner) { return state_of(owner)->handler; }

bool detail::contains(const context &owner, const device &target) {
  for (const device &each : state_of(owner)->devices)
    if (each == target)
      return true;
  return false;
}

CUcontext detail::native_object<backend::ext_oneapi_cuda, context>::of(const context &owner) {
  return gpu_of(state_of(owner)->devices.front())->context();
}

} // namespace sycl
