// The memory that a checked launch may touch, as the kernel needs it and as a message names it.
#pragma once

#include "../launch.hpp"
#include "cpu_code.hpp"
#include "state.hpp"

namespace sycl::detail::on_cpu {

// Where a work-item has its team's local memory, and its private memory.
struct viewpoint {
  std::uintptr_t team_memory, private_memory;
};

struct place_in_region {
  std::string name; // empty if there is no such region
  extent_state extent;
  std::uint64_t offset;
};

class launch_regions {
public:
  // Writes the sizes of local accessors behind `arguments`, and the table into `state`.
  launch_regions(const checked_launch &launch, const cpu_code &checked_code, std::byte *arguments,
                 launch_state &state);

  place_in_region start_of_origin(std::size_t number) const;
  // In the region that holds the address, or else ends there.
  place_in_region around(std::uintptr_t address, viewpoint from) const;

private:
  void add(const extent_state &extent, std::string name);
  void add_arguments(const checked_launch &launch, std::byte *arguments);
  void add_own_memory();
  void add_allocations(const checked_launch &launch);

  const cpu_code &code;
  const launch_state &layout;
  std::vector<extent_state> extents;
  std::vector<std::string> names;     // of the first of them; the rest are USM allocations
  std::vector<std::size_t> of_origin; // the index of each origin's region, if it has one
};

// Reads what a work-item may read. Without regions, that is anything.
struct memory_reader {
  const launch_regions *regions;
  viewpoint from;

  std::size_t room_at(std::uintptr_t address) const;
  // Within `most` bytes it need not end in a zero. Throws a `launching::refusal`.
  std::string string_at(std::uintptr_t address, std::size_t most = SIZE_MAX) const;
};

} // namespace sycl::detail::on_cpu
