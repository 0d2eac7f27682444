// From a launch as the program asked for it to one that a device can run.
#pragma once

#include <sycl/detail/kernel_instance.hpp>

#include <array>
#include <string>
#include <vector>

namespace sycl::detail {

class device_driver;
struct kernel_record; // what sycl2ptx-cxx stored of a kernel
struct kernel_variant;

// Throws a sycl::exception if the slot's file was not compiled by sycl2ptx-cxx.
const kernel_record &kernel_in(const kernel_slot &slot);
std::vector<const kernel_slot *> listed_slots();
const char *name_of(const kernel_record &kernel);

using sizes = std::array<std::size_t, 3>;

// Sizes are in SYCL order, and as many count as the kernel has dimensions.
struct launch_request {
  const kernel_record *kernel = nullptr;
  sizes global{1, 1, 1};  // of a hierarchical kernel: its number of work-groups
  sizes local{};          // zeros where the launch gives none
  sizes cluster{};        // likewise
  bool is_cooperative = false;
  std::size_t scratch_bytes = 0;
  const void *function = nullptr; // the host's function object
};

// What the function object does not hold.
class argument_source {
public:
  virtual ~argument_source() = default;
  // On the launch's device, with the view's `byte_offset` applied. Null for an empty accessor.
  virtual void *address_of(const accessor_view &view) = 0;
  virtual void *reduction_target(std::size_t number) = 0;
  // The bytes that were set for this `specialization_id`; null leaves it its default.
  virtual const void *constant_value(const void *id) = 0;
};

struct memory_region {
  const void *begin;
  std::size_t bytes;
  bool is_writable;
};

// It has passed the launch check. Sizes are in CUDA order.
struct checked_launch {
  const kernel_record *kernel = nullptr;
  std::array<std::uint32_t, 3> grid{}, block{}, cluster{};
  sizes range{}; // a `range` kernel's, in SYCL order
  bool is_cooperative = false;
  std::size_t scratch_bytes = 0, dynamic_local_bytes = 0, stream_bytes = 0;
  std::vector<std::byte> arguments;    // each at the next offset that its alignment allows
  const kernel_variant *variant = nullptr; // the one for its device

  bool is_empty() const { return grid[0] == 0; } // a stream then does nothing
};

// Called in `submit`. Throws a sycl::exception with the numbers and the remedy.
checked_launch check_launch(const launch_request &request, device_driver &device);

// Called once the buffers have their memory on the device, with the same function object.
void bind_arguments(checked_launch &launch, const void *function, argument_source &source,
                    device_driver &device);

// A `device_global`'s memory on this device, which is made and initialised on first use.
void *device_global_address(const void *variable, const void *initial, std::size_t bytes,
                            device_driver &device);

// The answers to `kernel::get_info`.
struct kernel_facts {
  std::size_t argument_count = 0, max_work_group_size = 0, private_bytes = 0;
  std::size_t static_local_bytes = 0, registers = 0;
  sizes required_local_size{}; // in SYCL order; zeros if it has none
  std::string unusable_because; // empty if the device can run it
};
kernel_facts facts_of(const kernel_record &kernel, device_driver &device);

} // namespace sycl::detail
