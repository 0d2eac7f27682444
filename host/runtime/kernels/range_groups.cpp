// See range_groups.hpp.
#include "range_groups.hpp"
#include "hardware_limits.hpp"
#include "padded_sizes.hpp"

namespace sycl::detail::launching {
namespace {

struct group_question {
  sizes extent{}, limits{};
  std::size_t budget = 0;

  bool operator==(const group_question &other) const {
    return extent == other.extent && limits == other.limits && budget == other.budget;
  }
};

// The lengths worth trying in one dimension, the shortest first.
class side_lengths {
public:
  side_lengths(std::size_t size, std::size_t limit) {
    const std::size_t lanes = sycl2ptx_hardware_limits.sub_group_size;
    for (std::size_t side = 1; side <= limit; side *= 2)
      sides[count++] = side;
    for (const std::size_t side : {size, rounded_up(size, lanes), limit, limit / lanes * lanes})
      if (side && side <= limit && std::find(begin(), end(), side) == end()) {
        std::size_t place = count++;
        for (; sides[place - 1] > side; --place)
          sides[place] = sides[place - 1];
        sides[place] = side;
      }
  }

  const std::size_t *begin() const { return sides; }
  const std::size_t *end() const { return sides + count; }

private:
  std::size_t sides[64 + 4];
  std::size_t count = 0;
};

std::pair<bool, double> cost_of(const sizes &shape, const sizes &extent) {
  double launched = 1, useful = 1;
  for (std::size_t index = 0; index < 3; ++index) {
    launched *= static_cast<double>(rounded_up(extent[index], shape[index]));
    useful *= static_cast<double>(extent[index]);
  }
  // Small groups leave a multiprocessor half empty, and short rows scatter a warp's loads.
  const std::size_t work_items = volume(shape);
  const double smallness = 1 + 8 / static_cast<double>(work_items);
  const double narrowness = shape[2] < extent[2] ? 1 + 1 / static_cast<double>(shape[2]) : 1;
  return {work_items % sycl2ptx_hardware_limits.sub_group_size != 0,
          launched / useful * smallness * narrowness};
}

sizes best_shape(const group_question &question) {
  const auto &[extent, limits, budget] = question;
  const side_lengths depths(extent[0], std::min(limits[0], budget));
  const side_lengths heights(extent[1], std::min(limits[1], budget));
  const side_lengths widths(extent[2], std::min(limits[2], budget));
  sizes best{1, 1, 1};
  std::pair<bool, double> least = cost_of(best, extent);
  for (const std::size_t depth : depths)
    for (const std::size_t height : heights)
      for (const std::size_t width : widths) {
        const sizes shape{depth, height, width};
        if (volume(shape) > budget)
          break;
        if (const auto cost = cost_of(shape, extent); cost < least) {
          best = shape;
          least = cost;
        }
      }
  return best;
}

// The search takes microseconds, and a program repeats a few launches.
sizes remembered_best_shape(const group_question &question) {
  constexpr std::size_t capacity = 16;
  static thread_local std::pair<group_question, sizes> answers[capacity];
  static thread_local std::size_t answered = 0;
  for (const auto &[asked, shape] : answers)
    if (asked == question)
      return shape;
  return (answers[answered++ % capacity] = {question, best_shape(question)}).second;
}

// Merges the sizes that the kernel has no dimensions for into its first.
sizes folded(sizes shape, std::size_t dimensions) {
  for (std::size_t index = 0; index + dimensions < 3; ++index)
    shape[index + 1] *= std::exchange(shape[index], 1);
  return shape;
}

} // namespace

sizes choose_group(const sizes &extent, std::size_t dimensions, const kernel_bounds &bounds,
                   std::size_t max_work_items) {
  const hardware_limits &hardware = sycl2ptx_hardware_limits;
  const auto &required = bounds.reqd_work_group_size, &hint = bounds.work_group_size_hint;
  if (!required.empty())
    return padded(padded(required).data() + 3 - dimensions, dimensions);

  std::size_t budget = hint.empty() ? hardware.usual_work_items : volume(padded(hint));
  budget = std::min({budget, hardware.work_items_per_group, max_work_items});
  if (bounds.max_linear_work_group_size)
    budget = std::min(budget, bounds.max_linear_work_group_size);
  sizes limits = padded(from_cuda_order(hardware.block).data() + 3 - dimensions, dimensions);
  const sizes preferred = folded(padded(hint), dimensions);
  bool is_hint_allowed = !hint.empty() && volume(preferred) <= budget;
  for (std::size_t index = 0; index < 3; ++index) {
    if (!bounds.max_work_group_size.empty())
      limits[index] = std::min(limits[index], padded(bounds.max_work_group_size)[index]);
    is_hint_allowed = is_hint_allowed && preferred[index] <= limits[index];
  }
  return is_hint_allowed ? preferred : remembered_best_shape({extent, limits, budget});
}

} // namespace sycl::detail::launching
