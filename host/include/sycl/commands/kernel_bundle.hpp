// Sets of kernels. Every kernel is compiled ahead of time, so a bundle's state only decides what
// may be asked of it. Each kernel is a device image of its own.
#pragma once

#include "kernel.hpp"

namespace sycl {

template <bundle_state State> class device_image {
public:
  device_image(detail::from_state, kernel_id only) : id(only) {}

  bool has_kernel(const kernel_id &asked) const noexcept { return asked == id; }
  bool has_kernel(const kernel_id &asked, const device &target) const {
    return asked == id && is_compatible({id}, target);
  }

  friend kernel_id id_of(const device_image &image) { return image.id; }
  friend bool operator==(const device_image &a, const device_image &b) { return a.id == b.id; }
  friend bool operator!=(const device_image &a, const device_image &b) { return a.id != b.id; }

private:
  kernel_id id;
};

namespace detail {

struct bundle_contents {
  context owner;
  std::vector<device> devices;
  std::vector<kernel_id> kernels;
  constant_values constants;

  bool has(const kernel_id &kernel) const noexcept;
  bool has(const kernel_id &kernel, const device &target) const;
  bool reads_constant(const void *id) const noexcept; // any, if `id` is null
};
using shared_contents = std::shared_ptr<bundle_contents>;

// With `kernels` null, all that one of the devices can run.
shared_contents gather_bundle(const context &owner, const std::vector<device> &devices,
                              const std::vector<kernel_id> *kernels);
bool could_gather_bundle(const context &owner, const std::vector<device> &devices,
                         const std::vector<kernel_id> *kernels);
// With `devices` null, the bundles must be for the same devices.
shared_contents merge_bundles(const std::vector<shared_contents> &bundles,
                              const std::vector<device> *devices);
kernel kernel_from(const shared_contents &bundle, const kernel_id &which);

} // namespace detail

template <bundle_state State>
class kernel_bundle : public detail::handle<kernel_bundle<State>, detail::bundle_contents> {
  using images = std::vector<device_image<State>>;
  std::shared_ptr<images> each_image = std::make_shared<images>();

public:
  using device_image_iterator = typename images::const_iterator;

  kernel_bundle(detail::from_state, detail::shared_contents contents) {
    for (const kernel_id &each : contents->kernels)
      each_image->emplace_back(detail::from_state{}, each);
    this->state = std::move(contents);
  }

  bool empty() const noexcept { return each_image->empty(); }
  device_image_iterator begin() const { return each_image->begin(); }
  device_image_iterator end() const { return each_image->end(); }
  backend get_backend() const noexcept { return get_context().get_backend(); }
  context get_context() const noexcept { return this->state->owner; }
  std::vector<device> get_devices() const { return this->state->devices; }
  std::vector<kernel_id> get_kernel_ids() const { return this->state->kernels; }

  bool has_kernel(const kernel_id &id) const noexcept { return this->state->has(id); }
  bool has_kernel(const kernel_id &id, const device &target) const {
    return this->state->has(id, target);
  }
  template <class Name> bool has_kernel() const { return has_kernel(get_kernel_id<Name>()); }
  template <class Name> bool has_kernel(const device &target) const {
    return has_kernel(get_kernel_id<Name>(), target);
  }

  kernel get_kernel(const kernel_id &id) const {
    static_assert(State == bundle_state::executable, "only an executable bundle gives kernels");
    return detail::kernel_from(this->state, id);
  }
  template <class Name> kernel get_kernel() const { return get_kernel(get_kernel_id<Name>()); }

  bool contains_specialization_constants() const noexcept {
    return this->state->reads_constant(nullptr);
  }
  bool native_specialization_constant() const noexcept { return false; }
  template <auto &Id> bool has_specialization_constant() const noexcept {
    return this->state->reads_constant(&Id);
  }
  template <auto &Id> void set_specialization_constant(detail::constant_type<Id> value) {
    static_assert(State == bundle_state::input, "only an input bundle's constants can be set");
    this->state->constants.set(Id, value);
  }
  template <auto &Id> detail::constant_type<Id> get_specialization_constant() const {
    return this->state->constants.get(Id);
  }
};

// Both functions take a context, then perhaps devices, and kernels by their ids or by one name.
#define SYCL2PTX_BUNDLE_FORMS(RESULT, FUNCTION)                                                    \
  template <bundle_state State> RESULT FUNCTION(const context &owner) {                            \
    return FUNCTION<State>(owner, owner.get_devices());                                            \
  }                                                                                                \
  template <bundle_state State>                                                                    \
  RESULT FUNCTION(const context &owner, const std::vector<kernel_id> &kernels) {                   \
    return FUNCTION<State>(owner, owner.get_devices(), kernels);                                   \
  }                                                                                                \
  template <class Name, bundle_state State>                                                        \
  RESULT FUNCTION(const context &owner, const std::vector<device> &devices) {                      \
    return FUNCTION<State>(owner, devices, {get_kernel_id<Name>()});                               \
  }                                                                                                \
  template <class Name, bundle_state State> RESULT FUNCTION(const context &owner) {                \
    return FUNCTION<Name, State>(owner, owner.get_devices());                                      \
  }

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<device> &devices) {
  return {detail::from_state{}, detail::gather_bundle(owner, devices, nullptr)};
}
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<device> &devices,
                                       const std::vector<kernel_id> &kernels) {
  return {detail::from_state{}, detail::gather_bundle(owner, devices, &kernels)};
}
SYCL2PTX_BUNDLE_FORMS(kernel_bundle<State>, get_kernel_bundle)

template <bundle_state State>
bool has_kernel_bundle(const context &owner, const std::vector<device> &devices) {
  return detail::could_gather_bundle(owner, devices, nullptr);
}
template <bundle_state State>
bool has_kernel_bundle(const context &owner, const std::vector<device> &devices,
                       const std::vector<kernel_id> &kernels) {
  return detail::could_gather_bundle(owner, devices, &kernels);
}
SYCL2PTX_BUNDLE_FORMS(bool, has_kernel_bundle)
#undef SYCL2PTX_BUNDLE_FORMS

template <bundle_state State, class Selector,
          detail::when<std::is_invocable_v<Selector &, const device_image<State> &>> = 0>
kernel_bundle<State> get_kernel_bundle(const context &owner, const std::vector<device> &devices,
                                       Selector selects) {
  std::vector<kernel_id> chosen;
  for (const device_image<State> &image : get_kernel_bundle<State>(owner, devices))
    if (selects(image))
      chosen.push_back(id_of(image));
  return get_kernel_bundle<State>(owner, devices, chosen);
}
template <bundle_state State, class Selector,
          detail::when<std::is_invocable_v<Selector &, const device_image<State> &>> = 0>
kernel_bundle<State> get_kernel_bundle(const context &owner, Selector selects) {
  return get_kernel_bundle<State>(owner, owner.get_devices(), selects);
}

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>> &bundles) {
  std::vector<detail::shared_contents> all;
  for (const kernel_bundle<State> &each : bundles)
    all.push_back(state_of(each));
  return {detail::from_state{}, detail::merge_bundles(all, nullptr)};
}

// Each step takes the bundle's own devices, or some of them.
#define SYCL2PTX_STEP(FUNCTION, FROM, TO)                                                          \
  kernel_bundle<bundle_state::TO> FUNCTION(const FROM &from, const property_list & = {});          \
  kernel_bundle<bundle_state::TO> FUNCTION(const FROM &from, const std::vector<device> &devices,   \
                                           const property_list & = {});
SYCL2PTX_STEP(compile, kernel_bundle<bundle_state::input>, object)
SYCL2PTX_STEP(build, kernel_bundle<bundle_state::input>, executable)
SYCL2PTX_STEP(link, kernel_bundle<bundle_state::object>, executable)
SYCL2PTX_STEP(link, std::vector<kernel_bundle<bundle_state::object>>, executable)
#undef SYCL2PTX_STEP

} // namespace sycl

template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>> : sycl::detail::handle_hash {};
template <sycl::bundle_state State> struct std::hash<sycl::device_image<State>> {
  std::size_t operator()(const sycl::device_image<State> &image) const noexcept {
    return std::hash<sycl::kernel_id>()(id_of(image));
  }
};
