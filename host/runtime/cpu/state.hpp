// The records that we, the scheduler and a kernel share. lowering/targets/cpu/state.py explains
// them, and a test holds the two to each other.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace sycl::detail::on_cpu {

constexpr unsigned wait_shift = 24;
constexpr int printf_failed = -2;

enum class wait_kind : std::uint32_t {
  runnable,
  some_lanes,
  shuffle,
  ballot,
  sub_group,
  group,
  cluster,
  root,
  done
};

inline wait_kind kind_of(std::uint32_t wait) { return static_cast<wait_kind>(wait >> wait_shift); }

enum class fault_kind : std::uint32_t {
  none,
  skipped_barrier,
  not_cooperative,
  assertion,
  trap,
  division_by_zero,
  no_such_group,
  bad_read,
  bad_write,
  not_local,
  bad_printf,
  interrupted,
  matrix_short_sub_group,
  matrix_misaligned
};

enum class space_kind : std::uint32_t { global, local, private_ };

using triple = std::array<std::uint32_t, 3>; // in CUDA order
using print_function = int(std::uintptr_t format, std::uintptr_t values, std::uintptr_t team_memory,
                           std::uintptr_t private_memory);

struct extent_state {
  std::uint64_t begin, size, writable;
  space_kind space;
};

struct launch_state {
  void *start;
  launch_state *original;
  print_function *print;
  const void *arguments;
  const extent_state *regions;
  std::uint64_t region_count, scratch_bytes;
  triple group_count, local_size, cluster_size, team_size;
  std::uint64_t items_per_group, items_per_team, team_count, teams_per_turn;
  std::uint64_t local_stride, items_offset, frames_offset, frame_stride;
  std::uint64_t private_offset, private_stride, team_bytes, team_stride;
  std::uint32_t is_past_root_barrier, reverses_lanes, is_interrupted, is_shuffled;
  std::uint64_t team_order, random, meets_as_gpu;
  std::uint64_t own_cache_line[15];
  std::uint64_t next_team;
};

struct item_state {
  void *worker, *launch;
  std::uintptr_t local_memory;
  void *frame, *shown;
  std::uintptr_t team_memory, private_memory;
  std::uint64_t index[3];
  triple local_id, group_id;
  std::uint32_t wait, offered, source_lane, received, members;
};

struct worker_state {
  std::uint64_t escape[128];
  void *memory, *stack_top;
  std::uint64_t team;
  std::uint32_t is_stalled;
  fault_kind fault;
  std::uint32_t site;
  item_state culprit;
  std::uint64_t first, second, third, root, alignment;
};

// lowering/targets/cpu/scheduler.ll
extern "C" void sycl2ptx_cpu_work(launch_state *launch, worker_state *worker);

} // namespace sycl::detail::on_cpu
