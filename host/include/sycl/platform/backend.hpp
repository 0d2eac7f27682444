// The back ends, and the CUDA objects behind SYCL's.
#pragma once

#include "exception.hpp"

#include <iosfwd>

#define SYCL_EXT_ONEAPI_BACKEND_CUDA 1

// These agree with cuda.h, which a program may include too.
using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = struct CUctx_st *;
using CUstream = struct CUstream_st *;
using CUevent = struct CUevent_st *;

namespace sycl {

// A GPU has `ext_oneapi_cuda` and the CPU `ext_oneapi_native_cpu`. Programs compare with the rest.
enum class backend {
  host,
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  all,
  ext_oneapi_hip,
  ext_oneapi_native_cpu
};

std::ostream &operator<<(std::ostream &out, backend which);

namespace detail {

// Each specialization has a `type`, and a `static type of(const Object &)`.
template <backend Backend, class Object> struct native_object;

// Throws `errc::backend_mismatch` unless the two are the same.
void require_backend(backend asked, backend actual);

} // namespace detail

template <backend Backend> class backend_traits {
public:
  template <class Object> using input_type = typename detail::native_object<Backend, Object>::type;
  template <class Object> using return_type = input_type<Object>;
};

template <backend Backend, class Object>
using backend_input_t = typename detail::native_object<Backend, Object>::type;
template <backend Backend, class Object> using backend_return_t = backend_input_t<Backend, Object>;

template <backend Backend, class Object>
backend_return_t<Backend, Object> get_native(const Object &object) {
  detail::require_backend(Backend, object.get_backend());
  return detail::native_object<Backend, Object>::of(object);
}

} // namespace sycl
