// What a host task needs to call CUDA or its libraries.
#pragma once

#include "buffers/accessor.hpp"

namespace sycl {

class queue;

namespace detail {

struct interop_state;

template <> struct native_object<backend::ext_oneapi_cuda, queue> {
  using type = CUstream;
  static type of(const queue &owner);
};
template <class T, int D, class A> struct native_object<backend::ext_oneapi_cuda, buffer<T, D, A>> {
  using type = CUdeviceptr;
};

} // namespace detail

class interop_handle {
public:
  explicit interop_handle(detail::interop_state &of_task) : task(&of_task) {}

  backend get_backend() const noexcept;

  // The first byte of the buffer or sub-buffer. The accessor's own offset is not applied.
  template <backend Backend = backend::ext_oneapi_cuda, class T, int D, access_mode Mode,
            target Target, access::placeholder Placeholder>
  backend_return_t<Backend, buffer<T, detail::at_least_one<D>>>
  get_native_mem(const accessor<T, D, Mode, Target, Placeholder> &access) const {
    static_assert(!detail::is_host_target<Target>, "this accessor's data is on the host");
    detail::require_backend(Backend, get_backend());
    return reinterpret_cast<std::uintptr_t>(address_of(access));
  }
  template <backend Backend = backend::ext_oneapi_cuda>
  backend_return_t<Backend, queue> get_native_queue() const {
    detail::require_backend(Backend, get_backend());
    return static_cast<CUstream>(lend_stream());
  }
  template <backend Backend = backend::ext_oneapi_cuda>
  backend_return_t<Backend, device> get_native_device() const {
    return get_native<Backend>(get_device());
  }
  template <backend Backend = backend::ext_oneapi_cuda>
  backend_return_t<Backend, context> get_native_context() const {
    return get_native<Backend>(context(get_device()));
  }

private:
  void *address_of(const detail::buffer_access &access) const;
  void *lend_stream() const;
  device get_device() const;

  detail::interop_state *task;
};

} // namespace sycl
