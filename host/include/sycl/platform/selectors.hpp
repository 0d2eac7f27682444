// The standard ways to choose a device.
#pragma once

#include "device.hpp"

namespace sycl {

// Functions, so that `wants_gpu ? gpu_selector_v : cpu_selector_v` has a type.
int default_selector_v(const device &candidate);
int cpu_selector_v(const device &candidate);
int gpu_selector_v(const device &candidate);
int accelerator_selector_v(const device &candidate);

namespace detail {

struct aspect_filter {
  std::vector<aspect> required, denied;
  int operator()(const device &candidate) const;
};

} // namespace detail

inline detail::aspect_filter aspect_selector(const std::vector<aspect> &required,
                                             const std::vector<aspect> &denied = {}) {
  return {required, denied};
}

template <class... Aspects, std::enable_if_t<(std::is_same_v<Aspects, aspect> && ...), int> = 0>
detail::aspect_filter aspect_selector(aspect first, Aspects... rest) {
  return {{first, rest...}, {}};
}

template <aspect... Required> detail::aspect_filter aspect_selector() {
  return {{Required...}, {}};
}

// The classes of SYCL 1.2.1.
class device_selector {
public:
  device_selector() = default;
  device_selector(const device_selector &) = default;
  device_selector &operator=(const device_selector &) = default;
  virtual ~device_selector() = default;

  virtual int operator()(const device &candidate) const = 0;
  virtual device select_device() const;
};

class default_selector : public device_selector {
public:
  int operator()(const device &candidate) const override;
};

class cpu_selector : public device_selector {
public:
  int operator()(const device &candidate) const override;
};

class gpu_selector : public device_selector {
public:
  int operator()(const device &candidate) const override;
};

class accelerator_selector : public device_selector {
public:
  int operator()(const device &candidate) const override;
};

} // namespace sycl
