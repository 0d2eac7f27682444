namespace sycl {

enum class access_mode { read, write, read_write, discard_write, discard_read_write, atomic };
enum class target {
  device, host_task, constant_buffer, local, host_buffer, image, host_image, image_array,
  global_buffer = device
};

namespace access {
using mode = sycl::access_mode;
using target = sycl::target;
enum class fence_space { local_space, global_space, global_and_local };
enum class address_space {
  private_space, global_space, constant_space, local_space, generic_space
};
enum class decorated { no, yes, legacy };
enum class placeholder { false_t, true_t };
}

}
