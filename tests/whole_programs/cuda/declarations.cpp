// Compiles only if the runtime's declarations of the driver agree with NVIDIA's cuda.h.
#include "cuda/driver_api.hpp"

// This also declares the first version of each function that has several.
#define __CUDA_API_VERSION_INTERNAL
#include <cuda.h>

#include <type_traits>

namespace ours = sycl::detail::cuda;
using ours::copy_2d, ours::launch_config;

#define SAME_ERROR(NAME, VALUE) static_assert(CUDA_##NAME == VALUE);
#define SAME_CONSTANT(NAME, VALUE) static_assert(CU_##NAME == VALUE);
SYCL2PTX_CUDA_ERRORS(SAME_ERROR)
SYCL2PTX_CUDA_CONSTANTS(SAME_CONSTANT)

// We write an enumeration as an int, and an address on the device as a pointer.
template <class T> struct plain {
  using type = std::conditional_t<std::is_enum_v<T>, int, T>;
};
template <class T> struct plain<T *> {
  using type = typename plain<std::remove_const_t<T>>::type *;
};
template <> struct plain<CUdeviceptr> : plain<void *> {};
template <> struct plain<CUuuid> : plain<unsigned char> {};
template <> struct plain<CUlaunchConfig> : plain<ours::launch_config> {};
template <> struct plain<CUDA_MEMCPY2D_v2> : plain<ours::copy_2d> {};
template <class Result, class... Parameters> struct plain<Result(Parameters...)> {
  using type = typename plain<Result>::type(typename plain<Parameters>::type...);
};

#define SAME_FUNCTION(NAME, ...)                                                                   \
  static_assert(std::is_same_v<plain<decltype(NAME)>::type, plain<int(__VA_ARGS__)>::type>, #NAME);
SYCL2PTX_CUDA_FUNCTIONS(SAME_FUNCTION)

static_assert(sizeof(ours::launch_attribute) == sizeof(CUlaunchAttribute));
static_assert(sizeof(ours::launch_config) == sizeof(CUlaunchConfig));
static_assert(sizeof(ours::copy_2d) == sizeof(CUDA_MEMCPY2D_v2));

#define SAME_PLACE(OURS, MEMBER, THEIRS, THEIR_MEMBER)                                             \
  static_assert(offsetof(ours::OURS, MEMBER) == offsetof(THEIRS, THEIR_MEMBER));
SAME_PLACE(launch_attribute, value, CUlaunchAttribute, value.cooperative)
SAME_PLACE(launch_attribute, value[2], CUlaunchAttribute, value.clusterDim.z)
SAME_PLACE(launch_config, block, CUlaunchConfig, blockDimX)
SAME_PLACE(launch_config, dynamic_shared_bytes, CUlaunchConfig, sharedMemBytes)
SAME_PLACE(launch_config, stream, CUlaunchConfig, hStream)
SAME_PLACE(launch_config, attributes, CUlaunchConfig, attrs)
SAME_PLACE(launch_config, attribute_count, CUlaunchConfig, numAttrs)
SAME_PLACE(copy_2d, from.memory_type, CUDA_MEMCPY2D_v2, srcMemoryType)
SAME_PLACE(copy_2d, from.address, CUDA_MEMCPY2D_v2, srcDevice)
SAME_PLACE(copy_2d, from.pitch, CUDA_MEMCPY2D_v2, srcPitch)
SAME_PLACE(copy_2d, to.address, CUDA_MEMCPY2D_v2, dstDevice)
SAME_PLACE(copy_2d, to.pitch, CUDA_MEMCPY2D_v2, dstPitch)
SAME_PLACE(copy_2d, row_bytes, CUDA_MEMCPY2D_v2, WidthInBytes)
SAME_PLACE(copy_2d, rows, CUDA_MEMCPY2D_v2, Height)
