// See specialization.hpp.
#include "specialization.hpp"
#include "../kernels/hardware_limits.hpp"
#include "../kernels/padded_sizes.hpp"
#include "../kernels/rules.hpp"
#include "ptx_rewriting.hpp"
#include "selectors.hpp"

#include <cstdlib>
#include <map>
#include <mutex>

namespace sycl::detail::launching {
namespace {

// A local size, or else only a number of work-items.
struct launch_size {
  sizes local{};
  std::size_t work_items = 0;

  bool has_shape() const { return local[0] != 0; }
};

kernel_bounds without_maximum(kernel_bounds bounds) {
  bounds.max_work_group_size = {};
  bounds.max_linear_work_group_size = 0;
  return bounds;
}

// As `merge` in sycl2ptx/bounds/policy.py decides.
bool takes_new_maximum(const kernel_bounds &own, std::size_t work_items, bound_policy policy) {
  std::size_t most = own.max_linear_work_group_size ? own.max_linear_work_group_size : SIZE_MAX;
  if (!own.max_work_group_size.empty())
    most = std::min(most, volume(padded(own.max_work_group_size)));
  return most == SIZE_MAX || policy == bound_policy::override ||
         (policy == bound_policy::tighten && work_items < most);
}

// Its parts point at one another, so it never moves.
struct specialized_kernel {
  specialized_kernel(const kernel_record &general, const kernel_variant &original,
                     const launch_size &size)
      : record(general), variant(original), local(size.local) {
    const bool is_bounded =
        takes_new_maximum(original.bounds, size.work_items, general.specializes_by);
    if (is_bounded) {
      variant.bounds = without_maximum(original.bounds);
      if (size.has_shape())
        variant.bounds.max_work_group_size = {local.data(), 3};
      else
        variant.bounds.max_linear_work_group_size = size.work_items;
    }
    const auto rewritten = [&](const char *given, std::string &kept) {
      kept = size.has_shape() ? with_local_size(given, local) : given;
      if (is_bounded)
        kept = with_directives(std::move(kept), variant.symbol, variant.bounds);
      return kept.c_str();
    };
    if (original.direct_ptx)
      variant.direct_ptx = rewritten(original.direct_ptx, direct_ptx);
    if (original.ptx) {
      variant.ptx = rewritten(original.ptx, ptx);
      record.gpu = {&variant, 1};
    } else {
      record.cpu = variant;
    }
  }
  specialized_kernel(const specialized_kernel &) = delete;

  kernel_record record;
  kernel_variant variant;
  sizes local;
  std::string ptx, direct_ptx;
};

// By variant, local size and work-items. Null where the general kernel serves.
using specializations = std::map<std::array<std::size_t, 5>, std::unique_ptr<specialized_kernel>>;

struct specialization_table {
  std::mutex mutex;
  std::map<const kernel_record *, specializations> by_kernel;
};

specialization_table &specialized() {
  static auto *const only = new specialization_table;
  return *only;
}

launch_size size_of(const launch_request &request, const kernel_bounds &bounds,
                    device_driver &device) {
  const kernel_record &kernel = *request.kernel;
  if (kernel.form == stored_form::single_task)
    return {{1, 1, 1}, 1};
  if (kernel.form == stored_form::nd_range || is_given(request.local, kernel.dimensions)) {
    const sizes local = padded(request.local.data(), kernel.dimensions);
    return {local, volume(local)};
  }
  // The shape will follow the range, and building it in would compile anew for a new range.
  const std::size_t usual = sycl2ptx_hardware_limits.usual_work_items;
  const auto &hint = bounds.work_group_size_hint;
  std::size_t work_items = hint.empty() ? usual : volume(padded(hint));
  if (work_items > usual) // a mere preference is not worth spills
    work_items = std::min(work_items, kernel_on_device(kernel, device).loaded.max_threads);
  return {{}, work_items};
}

} // namespace

// The variable is 0, 1, or globs; `-GLOB` excludes.
bool may_specialize(const char *name, const char *symbol) {
  const char *variable = std::getenv("SYCL2PTX_SPECIALIZE");
  const std::string setting = variable ? variable : "1";
  if (setting == "0" || setting == "1")
    return setting == "1";
  bool names_some = false, is_named = false;
  for (std::string glob : split_at(',', setting)) {
    glob.erase(0, glob.find_first_not_of(" \t"));
    glob.erase(glob.find_last_not_of(" \t") + 1);
    if (glob.empty())
      continue;
    const bool excludes = glob[0] == '-';
    glob.erase(0, excludes);
    const bool is_meant = glob == symbol || matches(name, glob);
    if (excludes && is_meant)
      return false;
    names_some |= !excludes;
    is_named |= is_meant;
  }
  return is_named || !names_some;
}

const kernel_record &kernel_for(const launch_request &request, device_driver &device) {
  const kernel_record &general = *request.kernel;
  if (general.specializes_by == bound_policy::none)
    return general;
  const kernel_variant &variant = variant_on(general, device);
  if (!variant.bounds.reqd_work_group_size.empty()) // which its code has built in
    return general;
  const launch_size size = size_of(request, variant.bounds, device);
  const bool is_empty = general.form != stored_form::single_task &&
                        !volume(padded(request.global.data(), general.dimensions));
  if (is_empty || !size.work_items)
    return general;

  specialization_table &table = specialized();
  const std::lock_guard<std::mutex> lock(table.mutex);
  specializations &known = table.by_kernel[&general];
  const specializations::key_type key{reinterpret_cast<std::uintptr_t>(&variant), size.local[0],
                                      size.local[1], size.local[2], size.work_items};
  auto found = known.find(key);
  if (found == known.end()) {
    // The author's code may rely on each side of a maximum, so only `override` gets past one.
    const bool overrides = general.specializes_by == bound_policy::override;
    const kernel_bounds enforced = overrides ? without_maximum(variant.bounds) : variant.bounds;
    if (size.has_shape() && !allows(enforced, size.local))
      return general;
    std::unique_ptr<specialized_kernel> made;
    if (may_specialize(general.name, variant.symbol))
      made = std::make_unique<specialized_kernel>(general, variant, size);
    found = known.emplace(key, std::move(made)).first;
  }
  return found->second ? found->second->record : general;
}

void drop_specializations(const kernel_record &general,
                          const std::function<void(const kernel_record &)> &forget) {
  specialization_table &table = specialized();
  std::unique_lock<std::mutex> lock(table.mutex);
  const auto dropped = table.by_kernel.extract(&general);
  lock.unlock();
  if (dropped)
    for (const auto &each : dropped.mapped())
      if (each.second)
        forget(each.second->record);
}

} // namespace sycl::detail::launching
