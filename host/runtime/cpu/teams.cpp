// See teams.hpp, and `Launch` in lowering/targets/cpu/state.py for the layout of a team's memory.
#include "teams.hpp"
#include "../kernels/padded_sizes.hpp"
#include "threads.hpp"

#include <cpuid.h>

namespace sycl::detail::on_cpu {
namespace {

using launching::rounded_up;

// Work-groups without barriers are handed out many at once, but often enough to even out the load.
constexpr std::size_t turns_per_thread = 32, most_in_a_turn = 256;
// For a `range` kernel that runs as coroutines.
constexpr std::size_t most_indices_per_item = 128, fewest_groups = 128;

bool runs_x86_64_v3() {
  static const bool answer = [] {
    __builtin_cpu_init(); // a static object's constructor may be the caller
    unsigned basic = 0, extended = 0, unused = 0;
    __get_cpuid(1, &unused, &unused, &basic, &unused);
    __get_cpuid(0x80000001, &unused, &unused, &extended, &unused);
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") && (basic & bit_F16C) &&
           (basic & bit_MOVBE) && (extended & bit_LZCNT);
  }();
  return answer;
}

std::size_t count_of(const triple &sides) {
  return launching::volume({sides[0], sides[1], sides[2]});
}

// A kernel's own loops do not stride, so here the grid may go past a GPU's limits.
void cover_range(const checked_launch &launch, launch_state &state) {
  const std::size_t dimensions = launch.kernel->dimensions;
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    const std::size_t size = launch.range[dimensions - 1 - axis];
    const std::size_t side =
        std::max<std::size_t>(state.local_size[axis], launching::groups_to_cover(size, INT32_MAX));
    state.local_size[axis] = static_cast<std::uint32_t>(side);
    state.group_count[axis] = static_cast<std::uint32_t>(launching::groups_to_cover(size, side));
  }
}

// A smaller grid is as right. A reduction's work-item costs far more than its body.
void thin_out(triple &grid) {
  const std::size_t factor = std::min(count_of(grid) / fewest_groups, most_indices_per_item);
  std::uint32_t &longest = *std::max_element(grid.rbegin(), grid.rend());
  // An odd count keeps the elements of one work-item out of each other's way in the cache.
  if (factor >= 2)
    longest = static_cast<std::uint32_t>(longest / factor) | 1;
}

// Returns the alignment that it needs.
std::size_t lay_out_team(const checked_launch &launch, const cpu_code &code, launch_state &state) {
  std::size_t frame_bytes = 0, frame_alignment = 1;
  if (code.is_coroutine) { // given no frame, it only tells what one takes
    item_state probe{};
    reinterpret_cast<void (*)(item_state *)>(state.start)(&probe);
    frame_bytes = probe.local_memory;
    frame_alignment = probe.received;
  }
  const std::size_t items = state.items_per_team;
  const std::size_t alignment =
      std::max({code.local_alignment, frame_alignment, code.private_alignment});
  // A spare byte keeps a pointer to the end of one group's memory out of the next's.
  state.local_stride =
      rounded_up(code.dynamic_offset + launch.dynamic_local_bytes + 1, code.local_alignment);
  state.items_offset = state.local_stride * count_of(state.team_size);
  state.frames_offset = rounded_up(state.items_offset + items * sizeof(item_state), alignment);
  state.frame_stride = rounded_up(frame_bytes, frame_alignment);
  state.private_offset = rounded_up(state.frames_offset + items * state.frame_stride, alignment);
  state.private_stride = rounded_up(code.private_bytes, code.private_alignment);
  const std::size_t private_bytes = std::max<std::size_t>(items, 1) * state.private_stride;
  state.team_bytes = rounded_up(state.private_offset + private_bytes, alignment);
  return alignment;
}

} // namespace

team_plan plan_teams(const checked_launch &launch, const cpu_code &code) {
  team_plan plan{};
  launch_state &state = plan.state;
  constexpr triple one_group{1, 1, 1};
  state.start = code.faster_start && runs_x86_64_v3() ? code.faster_start : code.start;
  state.scratch_bytes = launch.scratch_bytes;
  state.group_count = launch.grid;
  state.local_size = launch.block;
  state.cluster_size = launch.cluster[0] ? launch.cluster : one_group;
  state.team_size = code.uses_clusters ? state.cluster_size : one_group;
  if (launch.kernel->form == stored_form::range) {
    if (!code.is_coroutine)
      cover_range(launch, state);
    else if (!code.may_spin) // else a work-item might wait for an index that it would take next
      thin_out(state.group_count);
  }
  state.items_per_group = code.is_coroutine ? count_of(state.local_size) : 0;
  state.items_per_team = state.items_per_group * count_of(state.team_size);
  state.team_count = count_of(state.group_count) / count_of(state.team_size);

  plan.alignment = lay_out_team(launch, code, state);
  if (launch.variant->has_root_barrier) // all teams then stay alive
    state.team_stride = state.team_bytes;
  plan.threads = std::min(usable_cores(), state.team_count);
  const std::size_t fair_turn = state.team_count / (turns_per_thread * plan.threads) + 1;
  state.teams_per_turn = code.is_coroutine ? 1 : std::min(fair_turn, most_in_a_turn);
  return plan;
}

} // namespace sycl::detail::on_cpu
