// What sycl2ptx-cxx stores of each kernel in an object file.
//
// sycl2ptx/building/kernel_object/records.py writes these, so every member takes whole words.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sycl::detail {

using stored_flag = std::uint64_t;

template <class T> struct stored_list {
  const T *items;
  std::size_t count;

  const T *begin() const { return items; }
  const T *end() const { return items + count; }
  bool empty() const { return count == 0; }
  const T &operator[](std::size_t index) const { return items[index]; }
};

// Where one of the entry's parameters lies in `checked_launch::arguments`.
struct parameter_place {
  std::size_t offset, bytes;
};

enum class piece_kind : std::uint64_t {
  bytes,
  accessor,
  local_accessor,
  stream,
  reduction,
  constant,
  device_global
};

// Where a part of the arguments comes from. See `Piece` in core/program_kernels.py.
struct argument_piece {
  piece_kind kind;
  const char *name;
  std::size_t offset; // among all the arguments
  std::size_t source, bytes;
  // Of either kind of accessor:
  std::size_t dimensions, element_bytes, element_alignment;
  stored_flag is_read_only;
  // What a local accessor's code takes for granted:
  stored_list<std::size_t> fixed_shape;
  stored_flag has_fixed_offset;
  std::size_t fixed_offset;
  // Of a specialization constant or a `device_global`:
  const void *variable;
  const void *initial; // null for zeros
};

// Sizes are in SYCL order. A bound that is not set is empty or 0.
struct kernel_bounds {
  stored_list<std::size_t> max_work_group_size, reqd_work_group_size, work_group_size_hint;
  std::size_t max_linear_work_group_size, max_work_groups_per_mp, reqd_sub_group_size;
  std::size_t max_registers;
  std::size_t min_work_groups_per_cu; // also one that has no maximum to go with it yet
};

// Which later GPUs run a variant's PTX: all, those of its family (`sm_100f`), or none (`sm_90a`).
enum class ptx_reach : std::uint64_t { all_later, family, none };

// A kernel as it is compiled for one architecture, or for the CPU.
struct kernel_variant {
  const char *architecture_name;
  std::size_t architecture; // 75 for sm_75
  ptx_reach reach;
  const char *ptx;        // a whole module, which ends in a zero; null for the CPU
  const char *direct_ptx; // the same with a `range` kernel's direct entry, or null
  const char *symbol;
  stored_list<parameter_place> parameters; // the last are a `range` kernel's sizes
  std::size_t argument_bytes;
  stored_list<argument_piece> pieces;
  kernel_bounds bounds;
  std::size_t static_local_bytes;
  stored_flag prints, has_root_barrier;
  stored_flag is_cooperative; // the kernel's own properties ask for it
};

enum class stored_form : std::uint64_t { single_task, range, nd_range, work_groups };

enum class bound_policy : std::uint64_t { none, keep, tighten, override };

struct cpu_code;

struct kernel_record {
  std::uint64_t key[2];
  const char *name;
  stored_form form;
  std::size_t dimensions;
  stored_flag takes_offset;
  stored_flag shows_group_size;    // a hierarchical kernel, through ids that depend on it
  stored_list<kernel_variant> gpu; // the oldest architecture first
  kernel_variant cpu;
  const cpu_code *unchecked_code, *checked_code; // null if there is none, and then:
  const char *lacks_code_because;
  bound_policy specializes_by; // `none` without --specialize
  // What a bounds file can select it by, beside its name:
  stored_list<const char *> files; // whole paths; the first is the real one of the source
  const char *calls;               // a line for each way to name a function that it calls
  const char *written_at;          // its file and line
  // The oldest architecture that has its instructions, or 0, and words that complete "it ...":
  std::size_t needed_architecture;
  const char *needs_because;
};

// The newest variant that a GPU of this architecture can run, or null.
inline const kernel_variant *variant_for(const kernel_record &kernel, int architecture) {
  const auto number = static_cast<std::size_t>(architecture);
  const kernel_variant *newest = nullptr;
  for (const kernel_variant &each : kernel.gpu) {
    const bool reaches = each.reach == ptx_reach::all_later ||
                         (each.reach == ptx_reach::family && each.architecture / 10 == number / 10);
    if (each.architecture == number || (each.architecture < number && reaches))
      newest = &each;
  }
  return newest;
}

} // namespace sycl::detail
