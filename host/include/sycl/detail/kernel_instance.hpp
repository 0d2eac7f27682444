// What the host library and sycl2ptx-cxx agree on.
//
// Each launch instantiates `kernel_instance`. The driver finds the instances in the object's debug
// information, compiles their kernels, and writes each kernel's key into its instance's slot.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace sycl::detail {

// The offset of a launch lies right behind the bytes of its function object.
enum class kernel_form { single_task, range, nd_range, work_groups, moved_range };

struct kernel_slot {
  std::uint64_t key[2];
  const void *name; // the address of `name_tag<Name>`
};

// A slot is listed for as long as its executable or library is loaded.
class slot_listing {
public:
  explicit slot_listing(kernel_slot &listed);
  slot_listing(const slot_listing &) = delete;
  slot_listing &operator=(const slot_listing &) = delete;
  ~slot_listing();

private:
  kernel_slot &slot;
};

template <class Name> inline char name_tag;

// `Extent` is the number of a span's elements, and 0 for a single variable.
// The bytes of a launch's `reduction_kind`s lie behind those of its function object and its offset.
template <class T, class Operation, std::size_t Extent, bool HasIdentity> struct reduction_kind {
  Operation operation;
  T identity; // if it was given
};

// The function object of a free function kernel. Each `T` is the type of one of its parameters.
template <std::size_t Index, class T> struct free_argument {
  T value;
};
template <auto *Function, class... FreeArguments> struct free_call : FreeArguments... {};

// A base or a member of every accessor of a buffer. Sizes are in SYCL order, and the first
// `Dimensions` of them count.
struct accessor_view {
  void *storage = nullptr;     // only the host library knows what this is; null without a buffer
  std::size_t byte_offset = 0; // of a sub-buffer within the storage
  std::size_t access_range[3] = {}, buffer_range[3] = {}, access_offset[3] = {};
};

// Likewise of every local accessor.
struct local_view {
  std::uint64_t serial = 0; // copies have the same, and so share their memory; 0 if it is empty
  std::size_t local_range[3] = {};
};

// Likewise of a `sycl::stream`.
struct stream_view {
  std::size_t total_bytes = 0, item_bytes = 0;
};

} // namespace sycl::detail

// A namespace of its own, so that the driver need not read any other.
namespace sycl2ptx_instances {

// `Name` is `Function` for an unnamed kernel. `Properties` is the launch's `properties<...>`, and
// `Reductions` are `reduction_kind`s. A launch must call `get()`.
template <class Name, class Function, sycl::detail::kernel_form Form, int Dimensions,
          class Properties, class... Reductions>
struct __attribute__((visibility("hidden"))) kernel_instance {
  // The debug information describes only those that are complete.
  static_assert((sizeof(Reductions) + ... + 1) > 0);

  // Never zero, so that it has bytes in the object file.
  static inline sycl::detail::kernel_slot slot = {{1, 1}, &sycl::detail::name_tag<Name>};
  static inline sycl::detail::slot_listing listing{slot};

  static const sycl::detail::kernel_slot &get() {
    static_cast<void>(&listing);
    return slot;
  }
};

} // namespace sycl2ptx_instances
