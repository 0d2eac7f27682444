// A context: some devices of one platform, which share allocations and a handler for errors.
#pragma once

#include "device.hpp"
#include "exception.hpp"
#include "property_list.hpp"

namespace sycl {

namespace detail {

struct context_state;

const async_handler &handler_of(const context &owner); // empty if it was given none
bool contains(const context &owner, const device &target);

} // namespace detail

class context : public detail::handle<context, detail::context_state> {
public:
  explicit context(const property_list &properties = {});
  explicit context(async_handler handler, const property_list &properties = {});
  explicit context(const device &only, const property_list &properties = {});
  explicit context(const device &only, async_handler handler, const property_list &properties = {});
  explicit context(const platform &all_of, const property_list &properties = {});
  explicit context(const platform &all_of, async_handler handler,
                   const property_list &properties = {});
  explicit context(const std::vector<device> &devices, const property_list &properties = {});
  explicit context(const std::vector<device> &devices, async_handler handler,
                   const property_list &properties = {});
  // DPC++ takes a selector too.
  template <class Selector, detail::if_device_selector<Selector> = 0>
  explicit context(const Selector &selector, async_handler handler = {})
      : context(device(selector), std::move(handler)) {}

  backend get_backend() const noexcept;
  bool is_host() const { return false; }
  platform get_platform() const;
  std::vector<device> get_devices() const;

  template <class Question> typename Question::return_type get_info() const {
    return Question::of(*this);
  }
  template <class Question> typename Question::return_type get_backend_info() const {
    return Question::of(*this);
  }

  template <class Property> bool has_property() const noexcept {
    return given_properties().has_property<Property>();
  }
  template <class Property> Property get_property() const {
    return given_properties().get_property<Property>();
  }

private:
  const property_list &given_properties() const noexcept;
};

// The primary context of its first device, which CUDA's own runtime and libraries use too.
template <> struct detail::native_object<backend::ext_oneapi_cuda, context> {
  using type = CUcontext;
  static type of(const context &owner);
};

} // namespace sycl

template <> struct std::hash<sycl::context> : sycl::detail::handle_hash {};
