// See rules.hpp. Each rule assumes that those before it hold.
#include "rules.hpp"
#include "hardware_limits.hpp"
#include "messages.hpp"
#include "padded_sizes.hpp"
#include "registry.hpp"

namespace sycl::detail::launching {
namespace {

const hardware_limits &hardware = sycl2ptx_hardware_limits;

std::string device_name(const device_driver &device) {
  const int architecture = device.limits().architecture;
  return device.is_cpu() ? formatted("the CPU, like an sm_%d GPU,", architecture)
                         : formatted("this sm_%d GPU", architecture);
}

// The first index at which a size is over its limit, or 3.
std::size_t first_over(const sizes &given, const sizes &limits) {
  std::size_t index = 0;
  while (index < 3 && given[index] <= limits[index])
    ++index;
  return index;
}

void check_group(const sizes &local, std::size_t dimensions, const kernel_bounds &bounds) {
  const auto subject = [&] { return "the local size " + shown(local, dimensions); };
  const std::size_t work_items = volume(local);
  for (std::size_t index = 0; index < 3; ++index)
    if (!local[index])
      refuse(errc::nd_range, "%s is 0 in %s; it must be at least 1", subject().c_str(),
             dimension_name(index, dimensions).c_str());
  if (const auto &required = bounds.reqd_work_group_size;
      !required.empty() && padded(required) != local)
    refuse(errc::nd_range, "%s differs from its reqd_work_group_size%s", subject().c_str(),
           shown(required).c_str());
  if (const auto &maximum = bounds.max_work_group_size; !maximum.empty())
    if (const std::size_t index = first_over(local, padded(maximum)); index < 3)
      refuse(errc::nd_range,
             "%s is %zu in %s, where its max_work_group_size%s allows %zu; use smaller work-groups "
             "or raise the bound",
             subject().c_str(), local[index], dimension_name(index, dimensions).c_str(),
             shown(maximum).c_str(), padded(maximum)[index]);
  if (const std::size_t most = bounds.max_linear_work_group_size; most && work_items > most)
    refuse(errc::nd_range,
           "%s makes %zu work-items, and its max_linear_work_group_size is %zu; use smaller "
           "work-groups or raise the bound",
           subject().c_str(), work_items, most);
  if (work_items > hardware.work_items_per_group)
    refuse(errc::nd_range,
           "%s makes %zu work-items, and a work-group holds at most %zu; use smaller work-groups",
           subject().c_str(), work_items, hardware.work_items_per_group);
  const sizes limits = from_cuda_order(hardware.block);
  if (const std::size_t index = first_over(local, limits); index < 3)
    refuse(errc::nd_range,
           "%s is %zu in %s, where the limit is %zu; put the long side in the last dimension",
           subject().c_str(), local[index], dimension_name(index, dimensions).c_str(),
           limits[index]);
}

void check_registers(std::size_t work_items, const kernel_on_device &kernel) {
  if (work_items <= kernel.loaded.max_threads)
    return;
  // ptxas obeys `max_registers` before any work-group size.
  const char *remedy =
      kernel.variant.bounds.max_registers
          ? "lower its max_registers"
          : "build with --specialize or give the kernel a launch bound (max_work_group_size)";
  refuse(errc::nd_range,
         "%zu work-items with %zu registers each take more than a work-group's %zu registers, as "
         "the hardware rounds them; use at most %zu work-items, or %s so that it uses fewer "
         "registers, which may spill",
         work_items, kernel.loaded.registers, hardware.registers_per_group,
         kernel.loaded.max_threads, remedy);
}

void check_group_count(const launch_shape &shape, std::size_t dimensions) {
  const sizes limits = from_cuda_order(hardware.grid);
  for (std::size_t index = 0; index < 3; ++index)
    if (const std::size_t size = shape.global[index], side = shape.local[index]; size % side)
      refuse(errc::nd_range,
             "in %s the global size %zu is not a multiple of the local size %zu%s; round it up to "
             "%zu and let the kernel skip the surplus",
             dimension_name(index, dimensions).c_str(), size, side,
             size < side ? " (the global size counts work-items, not work-groups)" : "",
             rounded_up(size, side));
  if (const std::size_t index = first_over(shape.group_count, limits); index < 3)
    refuse(errc::nd_range,
           "there are %zu work-groups in %s, where the limit is %zu; use a larger local size "
           "there, or a range kernel, which has no such limit",
           shape.group_count[index], dimension_name(index, dimensions).c_str(), limits[index]);
}

void check_local_memory(std::size_t dynamic_bytes, const kernel_on_device &kernel) {
  const std::size_t static_bytes = kernel.loaded.static_local_bytes;
  const std::size_t total = capped_sum(static_bytes, dynamic_bytes);
  if (const std::size_t most = kernel.device.limits().max_local_bytes; total > most)
    refuse(errc::memory_allocation,
           "a work-group needs %zu bytes of local memory (%zu static + %zu dynamic), and %s allows "
           "%zu; use smaller local accessors",
           total, static_bytes, dynamic_bytes, device_name(kernel.device).c_str(), most);
}

void check_cluster(const launch_shape &shape, const kernel_on_device &kernel) {
  const std::size_t dimensions = kernel.record.dimensions, groups = volume(shape.cluster);
  const auto subject = [&] { return "the cluster " + shown(shape.cluster, dimensions); };
  if (static_cast<std::size_t>(kernel.device.limits().architecture) < hardware.first_with_clusters)
    refuse(errc::feature_not_supported, "%s has no clusters; they start at sm_%zu",
           device_name(kernel.device).c_str(), hardware.first_with_clusters);
  if (!groups)
    refuse(errc::nd_range, "%s is empty; each size must be at least 1", subject().c_str());
  if (const std::size_t most = kernel.variant.bounds.max_work_groups_per_mp; most && groups > most)
    refuse(errc::nd_range,
           "%s has %zu work-groups, and its max_work_groups_per_mp is %zu; use a smaller cluster "
           "or raise the bound",
           subject().c_str(), groups, most);
  if (groups > hardware.groups_per_cluster)
    refuse(errc::nd_range, "%s has %zu work-groups, and the limit is %zu", subject().c_str(),
           groups, hardware.groups_per_cluster);
  for (std::size_t index = 0; index < 3; ++index)
    if (const std::size_t count = shape.group_count[index], side = shape.cluster[index];
        count % side)
      refuse(errc::nd_range,
             "the %zu work-groups in %s do not divide into clusters of %zu; launch %zu work-groups "
             "there, or choose another cluster size",
             count, dimension_name(index, dimensions).c_str(), side, rounded_up(count, side));
}

void check_cooperation(const launch_shape &shape, const kernel_on_device &kernel) {
  const std::size_t groups = volume(shape.group_count);
  const std::size_t multiprocessors = kernel.device.limits().multiprocessors;
  if (groups <= multiprocessors)
    return;
  const std::size_t most =
      kernel.device.resident_groups(kernel.record, volume(shape.local), shape.dynamic_local_bytes);
  if (groups > most)
    refuse(errc::nd_range,
           "a cooperative launch runs all its %zu work-groups at once, and %s holds %zu (%zu on "
           "each of %zu multiprocessors); launch fewer and loop over the data",
           groups, device_name(kernel.device).c_str(), most, most / multiprocessors,
           multiprocessors);
}

// What can be refused before the device's compiler sees the kernel, and stumbles over it.
void check_variant(const kernel_variant &variant) {
  if (const std::size_t width = variant.bounds.reqd_sub_group_size;
      width && width != hardware.sub_group_size)
    refuse(errc::kernel_not_supported,
           "it requires sub-groups of %zu, and NVIDIA GPUs have only %zu", width,
           hardware.sub_group_size);
  if (variant.static_local_bytes > hardware.static_local_bytes)
    refuse(errc::memory_allocation,
           "it has %zu bytes of static local memory, and the limit is %zu; a local_accessor may be "
           "larger",
           variant.static_local_bytes, hardware.static_local_bytes);
  if (const auto &required = variant.bounds.reqd_work_group_size; !required.empty())
    try {
      check_group(padded(required), required.count, {});
    } catch (const refusal &problem) {
      refuse(errc::kernel_not_supported, "no launch can meet its reqd_work_group_size: %s",
             problem.reason.c_str());
    }
}

} // namespace

const kernel_variant &variant_on(const kernel_record &kernel, const device_driver &device) {
  if (device.is_cpu()) {
    if (!kernel.unchecked_code)
      refuse(errc::kernel_not_supported, "%s", kernel.lacks_code_because);
    return kernel.cpu;
  }
  const int architecture = device.limits().architecture;
  if (const kernel_variant *variant = variant_for(kernel, architecture))
    return *variant;
  if (static_cast<std::size_t>(architecture) < kernel.needed_architecture)
    refuse(errc::kernel_not_supported, "it %s, and this GPU is sm_%d", kernel.needs_because,
           architecture);
  std::string compiled_for;
  for (const kernel_variant &each : kernel.gpu)
    compiled_for.append(compiled_for.empty() ? "" : ", ").append(each.architecture_name);
  refuse(errc::kernel_not_supported,
         "it was compiled for %s, which this sm_%d GPU cannot run; build it with --arch sm_%d",
         compiled_for.c_str(), architecture, architecture);
}

bool allows(const kernel_bounds &bounds, const sizes &local) try {
  check_group(local, 3, bounds);
  return true;
} catch (const refusal &) {
  return false;
}

kernel_on_device::kernel_on_device(const kernel_record &kernel, device_driver &target)
    : record(kernel), device(target), variant(variant_on(kernel, target)) {
  check_variant(variant);
  note_use_of(device);
  loaded = device.load(kernel);
  if (loaded.private_bytes > hardware.private_bytes)
    refuse(errc::memory_allocation,
           "a work-item needs %zu bytes of private memory, and the limit is %zu; keep large arrays "
           "in global memory",
           loaded.private_bytes, hardware.private_bytes);
}

void check_shape(const kernel_on_device &kernel, const launch_shape &shape) {
  check_group(shape.local, kernel.record.dimensions, kernel.variant.bounds);
  check_registers(volume(shape.local), kernel);
  if (kernel.record.form != stored_form::range)
    check_group_count(shape, kernel.record.dimensions);
  check_local_memory(shape.dynamic_local_bytes, kernel);
  if (shape.has_cluster)
    check_cluster(shape, kernel);
  if (shape.is_cooperative)
    check_cooperation(shape, kernel);
  else if (kernel.variant.has_root_barrier)
    refuse(errc::nd_range,
           "it has a root-group barrier; launch it with the use_root_sync property");
}

} // namespace sycl::detail::launching
