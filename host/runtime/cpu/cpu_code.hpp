// A kernel's code for the CPU, as sycl2ptx/building/kernel_object/cpu_records.py stores it.
#pragma once

#include "../kernels/kernel_record.hpp"

namespace sycl::detail {

enum class origin_kind : std::uint64_t {
  array,
  local_accessor,
  scratch,
  local_block,
  constant,
  variable
};

// What a checked kernel's pointers can come from. See lowering/targets/cpu/checks/origins.py.
struct memory_origin {
  origin_kind kind;
  const char *name;      // as a message says it; empty for an argument
  stored_flag has_place; // a variable on the stack has none
  std::size_t place, size;
  std::size_t bounds_at; // where the kernel expects a local accessor's size, among the arguments
};

struct cpu_code {
  std::size_t stack_bytes;
  stored_list<const char *> sites; // places in the user's code, by number
  stored_flag is_coroutine;        // else it loops over its work-groups, which must cover a range
  stored_flag may_spin;            // a work-item may be waiting for any other
  stored_flag notes_indices;       // it is a `range` kernel whose work-items may take several
  stored_flag uses_clusters;
  std::size_t argument_bytes, dynamic_offset, local_alignment;
  stored_list<memory_origin> origins; // empty without checks; the constants come first
  std::size_t private_bytes, private_alignment;
  void *start;
  void *faster_start; // for x86-64-v3, or null
  const void *const *constants;
};

} // namespace sycl::detail
