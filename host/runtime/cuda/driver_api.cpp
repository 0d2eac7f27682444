// Opens NVIDIA's driver at run time, so that a program also starts where there is none.
#include "driver_api.hpp"

#include <dlfcn.h>
#include <unistd.h>

namespace sycl::detail::cuda {

driver_api api;

namespace {

constexpr int oldest_driver = 12000;
pid_t opening_process;

} // namespace

std::string open_driver() {
  void *library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!library)
    return "no NVIDIA driver is installed";
  opening_process = getpid();

  const char *missing = nullptr;
  const auto find = [&](const char *name) {
    void *address = dlsym(library, name);
    if (!address)
      missing = name;
    return address;
  };
#define SYCL2PTX_FIND(NAME, ...) api.NAME = reinterpret_cast<decltype(api.NAME)>(find(#NAME));
  SYCL2PTX_CUDA_FUNCTIONS(SYCL2PTX_FIND)
#undef SYCL2PTX_FIND

  const bool has_version = api.cuDriverGetVersion && !api.cuDriverGetVersion(&api.version);
  if (has_version && api.version < oldest_driver)
    return "the NVIDIA driver is for CUDA " + spelled_version() + ", and 12.0 or later is needed";
  if (missing)
    return std::string("the NVIDIA driver lacks ") + missing;
  const int status = api.cuInit(0);
  return status ? failure("cuInit", status) : "";
}

std::string spelled_version() {
  return std::to_string(api.version / 1000) + "." + std::to_string(api.version % 1000 / 10);
}

std::string failure(const char *function, int status) {
  const char *name = nullptr, *meaning = nullptr;
  api.cuGetErrorName(status, &name);
  api.cuGetErrorString(status, &meaning);
  std::string text = std::string(function) + " failed with ";
  text += name ? name : "error " + std::to_string(status);
  if (meaning)
    text.append(" (").append(meaning).append(")");
  if (getpid() != opening_process)
    text += ": CUDA does not survive a fork; fork before the first use of SYCL";
  return text;
}

} // namespace sycl::detail::cuda
