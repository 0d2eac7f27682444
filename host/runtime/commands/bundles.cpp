// Kernel ids and bundles, and the questions about a kernel.
#include "../device_driver.hpp"
#include "../kernels/kernel_record.hpp"

#include <sycl/commands/kernel_bundle.hpp>

namespace sycl {
namespace detail {
namespace {

constexpr std::uint32_t sub_group_width = 32;

template <class T> bool is_among(const T &wanted, const std::vector<T> &all) {
  return std::find(all.begin(), all.end(), wanted) != all.end();
}

template <class T> void add_new(std::vector<T> &to, const std::vector<T> &more) {
  for (const T &each : more)
    if (!is_among(each, to))
      to.push_back(each);
}

// It does not ask the device, which would then compile every kernel of a bundle.
bool runs_on(const kernel_id &id, const device &target) {
  const kernel_record &kernel = record_of(id);
  const device_driver &driver = driver_of(target);
  const kernel_variant *variant =
      driver.is_cpu() ? &kernel.cpu : variant_for(kernel, driver.limits().architecture);
  if (!variant || (driver.is_cpu() && !kernel.unchecked_code))
    return false;
  std::size_t required = 1;
  for (const std::size_t side : variant->bounds.reqd_work_group_size)
    required *= side;
  const std::size_t width = variant->bounds.reqd_sub_group_size;
  return required <= target.get_info<info::device::max_work_group_size>() &&
         (!width || width == sub_group_width);
}

bool runs_on_any(const kernel_id &id, const std::vector<device> &devices) {
  return std::any_of(devices.begin(), devices.end(),
                     [&](const device &each) { return runs_on(id, each); });
}

void check_devices(const std::vector<device> &devices, const std::vector<device> &allowed,
                   const char *whose) {
  if (devices.empty())
    fail(errc::invalid, "a kernel bundle needs at least one device");
  for (const device &each : devices)
    if (!is_among(each, allowed))
      fail(errc::invalid, std::string("a kernel bundle's devices must be among ") + whose);
}

kernel_facts facts_on(const kernel &asked, const device &target) {
  if (!contains(asked.get_context(), target))
    fail(errc::invalid, "the device is not one of the kernel's context");
  kernel_facts facts = facts_of(record_of(id_of(asked)), driver_of(target));
  if (!facts.unusable_because.empty())
    fail(errc::kernel_not_supported, std::string("the device cannot run '") +
                                         id_of(asked).get_name() + "': " + facts.unusable_because);
  return facts;
}

std::uint32_t sub_groups_in(std::size_t work_items) {
  return static_cast<std::uint32_t>((work_items + sub_group_width - 1) / sub_group_width);
}

} // namespace

kernel_id kernel_named(const void *name_tag) {
  for (const kernel_slot *slot : listed_slots())
    if (slot->name == name_tag)
      return {from_state{}, kernel_in(*slot)};
  fail(errc::runtime, "the program launches no kernel of this name");
}

bool bundle_contents::has(const kernel_id &kernel) const noexcept {
  return is_among(kernel, kernels);
}

bool bundle_contents::has(const kernel_id &kernel, const device &target) const {
  return has(kernel) && is_among(target, devices) && runs_on(kernel, target);
}

bool bundle_contents::reads_constant(const void *id) const noexcept {
  for (const kernel_id &kernel : kernels)
    for (const argument_piece &piece : record_of(kernel).cpu.pieces)
      if (piece.kind == piece_kind::constant && (!id || piece.variable == id))
        return true;
  return false;
}

shared_contents gather_bundle(const context &owner, const std::vector<device> &devices,
                              const std::vector<kernel_id> *kernels) {
  check_devices(devices, owner.get_devices(), "its context's");
  auto bundle = std::make_shared<bundle_contents>(bundle_contents{owner, {}, {}, {}});
  add_new(bundle->devices, devices);
  for (const kernel_id &each : kernels ? *kernels : get_kernel_ids())
    if (runs_on_any(each, devices))
      add_new(bundle->kernels, {each});
    else if (kernels)
      fail(errc::invalid, std::string("none of the devices can run '") + each.get_name() + "'");
  return bundle;
}

bool could_gather_bundle(const context &owner, const std::vector<device> &devices,
                         const std::vector<kernel_id> *kernels) {
  const std::vector<kernel_id> runnable = gather_bundle(owner, devices, nullptr)->kernels;
  if (!kernels)
    return !runnable.empty();
  return std::all_of(kernels->begin(), kernels->end(),
                     [&](const kernel_id &each) { return is_among(each, runnable); });
}

shared_contents merge_bundles(const std::vector<shared_contents> &bundles,
                              const std::vector<device> *devices) {
  if (bundles.empty())
    fail(errc::invalid, "there are no kernel bundles to put together");
  auto merged = std::make_shared<bundle_contents>(bundle_contents{bundles[0]->owner, {}, {}, {}});
  add_new(merged->devices, devices ? *devices : bundles[0]->devices);
  for (const shared_contents &each : bundles) {
    if (each->owner != merged->owner)
      fail(errc::invalid, "kernel bundles of different contexts cannot be put together");
    check_devices(merged->devices, each->devices, "those of each bundle that it is made from");
    if (!devices && each->devices.size() != merged->devices.size())
      fail(errc::invalid, "kernel bundles for different devices cannot be joined");
    add_new(merged->kernels, each->kernels);
    merged->constants.add_all(each->constants);
  }
  return merged;
}

kernel kernel_from(const shared_contents &bundle, const kernel_id &which) {
  if (!bundle->has(which))
    fail(errc::invalid, std::string("'") + which.get_name() + "' is not in this kernel bundle");
  return {from_state{}, bundle, which};
}

} // namespace detail

const char *kernel_id::get_name() const noexcept { return detail::name_of(*record); }

std::vector<kernel_id> get_kernel_ids() {
  std::vector<kernel_id> all;
  for (const detail::kernel_slot *slot : detail::listed_slots())
    detail::add_new(all, {{detail::from_state{}, detail::kernel_in(*slot)}});
  return all;
}

bool is_compatible(const std::vector<kernel_id> &kernels, const device &target) {
  return std::all_of(kernels.begin(), kernels.end(),
                     [&](const kernel_id &each) { return detail::runs_on(each, target); });
}

#define SYCL2PTX_STEP(FUNCTION, FROM, TO)                                                          \
  kernel_bundle<bundle_state::TO> FUNCTION(const kernel_bundle<bundle_state::FROM> &from,          \
                                           const std::vector<device> &devices,                     \
                                           const property_list &) {                                \
    return {detail::from_state{}, detail::merge_bundles({state_of(from)}, &devices)};              \
  }                                                                                                \
  kernel_bundle<bundle_state::TO> FUNCTION(const kernel_bundle<bundle_state::FROM> &from,          \
                                           const property_list &) {                                \
    return FUNCTION(from, from.get_devices());                                                     \
  }
SYCL2PTX_STEP(compile, input, object)
SYCL2PTX_STEP(build, input, executable)
SYCL2PTX_STEP(link, object, executable)
#undef SYCL2PTX_STEP

kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>> &from,
     const std::vector<device> &devices, const property_list &) {
  std::vector<detail::shared_contents> all;
  all.reserve(from.size());
  for (const auto &each : from)
    all.push_back(state_of(each));
  return {detail::from_state{}, detail::merge_bundles(all, &devices)};
}

kernel_bundle<bundle_state::executable>
link(const std::vector<kernel_bundle<bundle_state::object>> &from, const property_list &) {
  std::vector<device> common;
  for (const device &target : from.empty() ? common : from[0].get_devices())
    if (std::all_of(from.begin(), from.end(), [&](const auto &each) {
          return detail::is_among(target, state_of(each)->devices);
        }))
      common.push_back(target);
  return link(from, common);
}

backend kernel::get_backend() const noexcept { return bundle->owner.get_backend(); }
context kernel::get_context() const { return bundle->owner; }
kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return {detail::from_state{}, bundle};
}

std::uint32_t info::kernel::num_args::of(const sycl::kernel &) {
  detail::fail(errc::invalid, "only a built-in kernel can be asked for num_args");
}
std::string info::kernel::attributes::of(const sycl::kernel &) { return ""; }
std::string info::kernel::function_name::of(const sycl::kernel &asked) {
  return id_of(asked).get_name();
}

#define SYCL2PTX_ANSWER_ON_DEVICE(NAME)                                                            \
  info::kernel_device_specific::NAME::return_type info::kernel_device_specific::NAME::of(          \
      [[maybe_unused]] const sycl::kernel &asked, [[maybe_unused]] const sycl::device &target)

SYCL2PTX_ANSWER_ON_DEVICE(global_work_size) {
  detail::fail(errc::invalid, "only a built-in kernel can be asked for global_work_size");
}
SYCL2PTX_ANSWER_ON_DEVICE(work_group_size) {
  return detail::facts_on(asked, target).max_work_group_size;
}
SYCL2PTX_ANSWER_ON_DEVICE(compile_work_group_size) {
  const detail::sizes sides = detail::facts_on(asked, target).required_local_size;
  const std::size_t unused = sides[0] != 0;
  return {sides[0], std::max(sides[1], unused), std::max(sides[2], unused)};
}
SYCL2PTX_ANSWER_ON_DEVICE(preferred_work_group_size_multiple) { return detail::sub_group_width; }
SYCL2PTX_ANSWER_ON_DEVICE(private_mem_size) {
  return detail::facts_on(asked, target).private_bytes;
}
SYCL2PTX_ANSWER_ON_DEVICE(max_num_sub_groups) {
  return detail::sub_groups_in(work_group_size::of(asked, target));
}
SYCL2PTX_ANSWER_ON_DEVICE(compile_num_sub_groups) { return 0; } // no attribute sets it
SYCL2PTX_ANSWER_ON_DEVICE(max_sub_group_size) { return detail::sub_group_width; }
SYCL2PTX_ANSWER_ON_DEVICE(compile_sub_group_size) {
  return static_cast<std::uint32_t>(record_of(id_of(asked)).cpu.bounds.reqd_sub_group_size);
}
SYCL2PTX_ANSWER_ON_DEVICE(ext_codeplay_num_regs) {
  return static_cast<std::uint32_t>(detail::facts_on(asked, target).registers);
}
#undef SYCL2PTX_ANSWER_ON_DEVICE

size_t ext::oneapi::experimental::info::kernel_queue_specific::max_num_work_groups::of(
    const kernel &asked, const sycl::device &target, size_t group_size,
    size_t dynamic_local_bytes) {
  if (!group_size)
    sycl::detail::fail(errc::invalid, "max_num_work_groups needs a work-group that is not empty");
  if (group_size > sycl::detail::facts_on(asked, target).max_work_group_size)
    return 0;
  return sycl::detail::driver_of(target).resident_groups(record_of(id_of(asked)), group_size,
                                                         dynamic_local_bytes);
}

} // namespace sycl
