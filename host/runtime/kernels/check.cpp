// Resolves a launch's sizes and checks them, as sycl2ptx/launching/check.py does.
#include "../bounds/recording.hpp"
#include "../bounds/specialization.hpp"
#include "arguments.hpp"
#include "hardware_limits.hpp"
#include "messages.hpp"
#include "padded_sizes.hpp"
#include "range_groups.hpp"
#include "rules.hpp"

namespace sycl::detail::launching {
namespace {

// The sizes that a launch may get wrong, padded.
struct given_sizes {
  sizes global, local, cluster;
  bool has_cluster;
};

given_sizes sizes_of(const launch_request &request, const kernel_on_device &kernel) {
  const std::size_t dimensions = kernel.record.dimensions;
  const stored_form form = kernel.record.form;
  if (form == stored_form::single_task)
    return {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}, false};
  given_sizes given{
      padded(request.global.data(), dimensions), padded(request.local.data(), dimensions),
      padded(request.cluster.data(), dimensions), is_given(request.cluster, dimensions)};
  if (form == stored_form::range && given.has_cluster)
    refuse(errc::nd_range, "a range kernel has no work-groups to cluster; use an nd_range");
  if (form == stored_form::nd_range || is_given(request.local, dimensions) || !volume(given.global))
    return given;
  // A hierarchical kernel's logical ranges are not known here, so it gets a compact group. One
  // that can tell gets a single work-item as in DPC++, for which its arrays may have been sized.
  constexpr sizes compact[] = {{1, 1, 256}, {1, 16, 16}, {4, 8, 8}};
  const kernel_bounds &bounds = kernel.variant.bounds;
  if (kernel.record.shows_group_size && bounds.reqd_work_group_size.empty())
    given.local = {1, 1, 1};
  else
    given.local = choose_group(form == stored_form::range ? given.global : compact[dimensions - 1],
                               dimensions, bounds, kernel.loaded.max_threads);
  return given;
}

launch_shape shape_of(const given_sizes &given, const kernel_on_device &kernel,
                      const checked_launch &launch) {
  launch_shape shape{given.global,
                     given.local,
                     given.global,
                     given.cluster,
                     given.has_cluster,
                     false,
                     launch.dynamic_local_bytes};
  const sizes limits = from_cuda_order(sycl2ptx_hardware_limits.grid);
  for (std::size_t index = 0; index < 3; ++index) {
    std::size_t &count = shape.group_count[index];
    if (kernel.record.form == stored_form::work_groups)
      shape.global[index] = std::min(count, limits[index]) * given.local[index];
    else if (given.local[index])
      count = groups_to_cover(count, given.local[index]);
    if (kernel.record.form == stored_form::range) // its entry strides over the grid
      count = std::min(count, limits[index]);
  }
  // A lone work-group always fits, and its root-group barrier is legal without the property.
  shape.is_cooperative =
      launch.is_cooperative || (kernel.variant.has_root_barrier && volume(shape.group_count) == 1);
  return shape;
}

bool passes(const kernel_on_device &kernel, const launch_shape &shape) try {
  check_shape(kernel, shape);
  return true;
} catch (const refusal &) {
  return false;
}

// What the user may have meant, if some sizes are in CUDA order. Empty if that does not help.
std::string reversal_that_passes(const given_sizes &given, const kernel_on_device &kernel,
                                 const checked_launch &launch) {
  const std::size_t dimensions = kernel.record.dimensions;
  const auto reversed = [&](sizes sides) {
    std::reverse(sides.end() - dimensions, sides.end());
    return sides;
  };
  const auto works = [&](const sizes &global, const sizes &local, const sizes &cluster) {
    return passes(kernel, shape_of({global, local, cluster, given.has_cluster}, kernel, launch));
  };
  const sizes global = reversed(given.global), local = reversed(given.local);
  const sizes cluster = reversed(given.cluster);
  std::string its_local = "the local size " + shown(local, dimensions);
  std::string its_cluster = "the cluster " + shown(cluster, dimensions);
  if (works(given.global, local, given.cluster))
    return its_local;
  if (given.has_cluster && works(given.global, given.local, cluster))
    return its_cluster;
  if (kernel.record.form == stored_form::nd_range && works(global, local, cluster))
    return formatted("the global size %s with %s%s", shown(global, dimensions).c_str(),
                     its_local.c_str(), given.has_cluster ? (" and " + its_cluster).c_str() : "");
  return "";
}

std::array<std::uint32_t, 3> in_cuda_order(const sizes &sides) {
  const auto narrow = [&](std::size_t index) { return static_cast<std::uint32_t>(sides[index]); };
  return {narrow(2), narrow(1), narrow(0)};
}

checked_launch resolved(const launch_request &request, const kernel_on_device &kernel) {
  checked_launch launch;
  launch.kernel = &kernel.record;
  launch.variant = &kernel.variant;
  launch.range = request.global;
  launch.is_cooperative = request.is_cooperative || kernel.variant.is_cooperative;
  launch.scratch_bytes = request.scratch_bytes;
  pack_arguments(launch, request.function);

  const given_sizes given = sizes_of(request, kernel);
  if (!volume(given.global))
    return launch;
  const launch_shape shape = shape_of(given, kernel, launch);
  const bool chooses_size = is_given(request.local, kernel.record.dimensions) &&
                            kernel.record.form != stored_form::single_task;
  try {
    check_shape(kernel, shape);
  } catch (refusal &problem) {
    // What lacks only registers is recorded too, since a bound is its remedy.
    if (chooses_size && volume(shape.local) > kernel.loaded.max_threads &&
        allows(kernel.variant.bounds, shape.local))
      record_local_size(*request.kernel, shape.local);
    const kernel_on_device general(*request.kernel, kernel.device);
    // The program may have counted the work-groups that fit by asking about the general kernel.
    if (&general.record != &kernel.record && shape.is_cooperative && passes(general, shape))
      return resolved(request, general);
    if (const std::string remedy = reversal_that_passes(given, general, launch); !remedy.empty())
      problem.reason += formatted(". The sizes look swapped, as if in CUDA order: in SYCL order "
                                  "the last dimension is CUDA's x, and %s would pass",
                                  remedy.c_str());
    throw;
  }
  if (chooses_size)
    record_local_size(*request.kernel, shape.local);
  launch.grid = in_cuda_order(shape.group_count);
  launch.block = in_cuda_order(shape.local);
  if (shape.has_cluster)
    launch.cluster = in_cuda_order(shape.cluster);
  launch.is_cooperative = shape.is_cooperative;
  return launch;
}

} // namespace
} // namespace sycl::detail::launching

namespace sycl::detail {

checked_launch check_launch(const launch_request &request, device_driver &device) {
  try {
    return launching::resolved(request, {launching::kernel_for(request, device), device});
  } catch (const launching::refusal &problem) {
    fail(problem.code, launching::formatted("cannot launch '%s': %s", request.kernel->name,
                                            problem.reason.c_str()));
  }
}

kernel_facts facts_of(const kernel_record &kernel, device_driver &device) {
  kernel_facts facts;
  const std::size_t range_sizes = kernel.form == stored_form::range ? kernel.dimensions : 0;
  facts.argument_count = kernel.cpu.parameters.count - range_sizes;
  try {
    const launching::kernel_on_device usable(kernel, device);
    const kernel_bounds &bounds = usable.variant.bounds;
    std::size_t &most = facts.max_work_group_size = usable.loaded.max_threads;
    for (const auto &sides : {bounds.max_work_group_size, bounds.reqd_work_group_size})
      if (!sides.empty())
        most = std::min(most, launching::volume(launching::padded(sides)));
    if (bounds.max_linear_work_group_size)
      most = std::min(most, bounds.max_linear_work_group_size);
    std::copy(bounds.reqd_work_group_size.begin(), bounds.reqd_work_group_size.end(),
              facts.required_local_size.begin());
    facts.private_bytes = usable.loaded.private_bytes;
    facts.static_local_bytes = usable.loaded.static_local_bytes;
    facts.registers = usable.loaded.registers;
  } catch (const launching::refusal &problem) {
    facts.unusable_because = problem.reason;
  } catch (const exception &error) {
    facts.unusable_because = error.what();
  }
  return facts;
}

} // namespace sycl::detail
