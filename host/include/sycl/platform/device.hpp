// Devices, and the two platforms that hold them: one for the GPUs and one for the CPU.
#pragma once

#include "aspects.hpp"
#include "backend.hpp"
#include "handle.hpp"
#include "info.hpp"

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

namespace sycl {

namespace ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
}

namespace detail {

class device_driver;
struct device_state;
struct platform_state;

template <class Selector>
inline constexpr bool is_device_selector_v =
    std::is_invocable_r_v<int, const Selector &, const device &>;
template <class Selector>
using if_device_selector = std::enable_if_t<is_device_selector_v<Selector>, int>;

// The one that scores highest. Throws if all score below 0, unless SYCL2PTX_DEVICE names one.
device select_device(const std::function<int(const device &)> &score);

device_driver &driver_of(const device &target);

} // namespace detail

class device : public detail::handle<device, detail::device_state> {
public:
  device();
  template <class Selector, detail::if_device_selector<Selector> = 0>
  explicit device(const Selector &selector) : device(detail::select_device(std::cref(selector))) {}
  device(detail::from_state, std::shared_ptr<detail::device_state> shared)
      : handle(std::move(shared)) {}

  backend get_backend() const noexcept;
  bool is_cpu() const;
  bool is_gpu() const { return !is_cpu(); }
  bool is_accelerator() const { return false; }
  bool is_host() const { return false; }
  platform get_platform() const;
  bool has(aspect feature) const;
  bool has_extension(const std::string &extension) const;

  template <class Question> typename Question::return_type get_info() const {
    return Question::of(*this);
  }
  template <class Question> typename Question::return_type get_backend_info() const {
    return Question::of(*this);
  }

  template <info::partition_property> std::vector<device> create_sub_devices(std::size_t) const {
    refuse_to_divide();
  }
  template <info::partition_property>
  std::vector<device> create_sub_devices(const std::vector<std::size_t> &) const {
    refuse_to_divide();
  }
  template <info::partition_property>
  std::vector<device> create_sub_devices(info::partition_affinity_domain) const {
    refuse_to_divide();
  }

  bool ext_oneapi_architecture_is(ext::oneapi::experimental::architecture asked) const {
    return asked == get_info<ext::oneapi::experimental::info::device::architecture>();
  }
  bool ext_oneapi_architecture_is(ext::oneapi::experimental::arch_category asked) const {
    return is_gpu() && asked == ext::oneapi::experimental::arch_category::nvidia_gpu;
  }

  // Whether, and from when, this GPU's kernels may use another's device allocations.
  bool ext_oneapi_can_access_peer(
      const device &peer,
      ext::oneapi::peer_access kind = ext::oneapi::peer_access::access_supported) const;
  void ext_oneapi_enable_peer_access(const device &peer) const;
  void ext_oneapi_disable_peer_access(const device &peer) const;

  static std::vector<device> get_devices(info::device_type type = info::device_type::all);

private:
  [[noreturn]] static void refuse_to_divide();
};

class platform : public detail::handle<platform, detail::platform_state> {
public:
  platform();
  template <class Selector, detail::if_device_selector<Selector> = 0>
  explicit platform(const Selector &selector) : platform(device(selector).get_platform()) {}
  platform(detail::from_state, std::shared_ptr<detail::platform_state> shared)
      : handle(std::move(shared)) {}

  backend get_backend() const noexcept;
  bool is_host() const { return false; }
  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;
  bool has(aspect feature) const;
  bool has_extension(const std::string &extension) const;

  template <class Question> typename Question::return_type get_info() const {
    return Question::of(*this);
  }
  template <class Question> typename Question::return_type get_backend_info() const {
    return Question::of(*this);
  }

  // The context of each queue that was given none. It holds all of the platform's devices.
  context khr_get_default_context() const;
  context ext_oneapi_get_default_context() const;

  static std::vector<platform> get_platforms();
};

template <> struct detail::native_object<backend::ext_oneapi_cuda, device> {
  using type = CUdevice;
  static type of(const device &gpu);
};

} // namespace sycl

template <> struct std::hash<sycl::device> : sycl::detail::handle_hash {};
template <> struct std::hash<sycl::platform> : sycl::detail::handle_hash {};
