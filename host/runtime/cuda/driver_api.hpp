// The part of NVIDIA's driver that we call, declared here so that no toolkit is needed.
//
// tests/whole_programs/cuda/declarations.cpp compares all of it with cuda.h.
#pragma once

#include <sycl/platform/backend.hpp>

#include <cstddef>
#include <string>

struct CUmod_st;
struct CUfunc_st;

// Each is `CUDA_<NAME>` or `CU_<NAME>` in cuda.h.
#define SYCL2PTX_CUDA_ERRORS(X)                                                                    \
  X(ERROR_INVALID_VALUE, 1)                                                                        \
  X(ERROR_OUT_OF_MEMORY, 2)                                                                        \
  X(ERROR_INVALID_DEVICE, 101)                                                                     \
  X(ERROR_UNSUPPORTED_PTX_VERSION, 222)                                                            \
  X(ERROR_NOT_READY, 600)                                                                          \
  X(ERROR_ILLEGAL_ADDRESS, 700)                                                                    \
  X(ERROR_PEER_ACCESS_ALREADY_ENABLED, 704)                                                        \
  X(ERROR_PEER_ACCESS_NOT_ENABLED, 705)                                                            \
  X(ERROR_ASSERT, 710)                                                                             \
  X(ERROR_MISALIGNED_ADDRESS, 716)                                                                 \
  X(ERROR_LAUNCH_FAILED, 719)                                                                      \
  X(ERROR_INVALID_CLUSTER_SIZE, 912)

#define SYCL2PTX_CUDA_CONSTANTS(X)                                                                 \
  X(DEVICE_ATTRIBUTE_MAX_PITCH, 11)                                                                \
  X(DEVICE_ATTRIBUTE_CLOCK_RATE, 13)                                                               \
  X(DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                                                     \
  X(DEVICE_ATTRIBUTE_INTEGRATED, 18)                                                               \
  X(DEVICE_ATTRIBUTE_ECC_ENABLED, 32)                                                              \
  X(DEVICE_ATTRIBUTE_PCI_BUS_ID, 33)                                                               \
  X(DEVICE_ATTRIBUTE_PCI_DEVICE_ID, 34)                                                            \
  X(DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 36)                                                        \
  X(DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 37)                                                  \
  X(DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 38)                                                            \
  X(DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 39)                                           \
  X(DEVICE_ATTRIBUTE_PCI_DOMAIN_ID, 50)                                                            \
  X(DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                                                 \
  X(DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                                                 \
  X(DEVICE_ATTRIBUTE_MANAGED_MEMORY, 83)                                                           \
  X(DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED, 86)                                             \
  X(DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, 88)                                                   \
  X(DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS, 89)                                                \
  X(DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97)                                        \
  X(DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED, 2)                                                      \
  X(DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED, 3)                                               \
  X(FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)                                                       \
  X(FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)                                                           \
  X(FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, 3)                                                            \
  X(FUNC_ATTRIBUTE_NUM_REGS, 4)                                                                    \
  X(FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)                                               \
  X(FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 14)                                          \
  X(LAUNCH_ATTRIBUTE_COOPERATIVE, 2)                                                               \
  X(LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, 4)                                                         \
  X(JIT_ERROR_LOG_BUFFER, 5)                                                                       \
  X(JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)                                                            \
  X(LIMIT_PRINTF_FIFO_SIZE, 1)                                                                     \
  X(MEMORYTYPE_UNIFIED, 4)                                                                         \
  X(MEMHOSTALLOC_PORTABLE, 1)                                                                      \
  X(MEM_ATTACH_GLOBAL, 1)                                                                          \
  X(STREAM_NON_BLOCKING, 1)                                                                        \
  X(EVENT_DEFAULT, 0)                                                                              \
  X(EVENT_DISABLE_TIMING, 2)

// The symbols as CUDA 12.0 has them. Later drivers keep each, with the same meaning.
#define SYCL2PTX_CUDA_FUNCTIONS(X)                                                                 \
  X(cuInit, unsigned)                                                                              \
  X(cuDriverGetVersion, int *)                                                                     \
  X(cuGetErrorName, int, const char **)                                                            \
  X(cuGetErrorString, int, const char **)                                                          \
  X(cuDeviceGetCount, int *)                                                                       \
  X(cuDeviceGet, CUdevice *, int)                                                                  \
  X(cuDeviceGetName, char *, int, CUdevice)                                                        \
  X(cuDeviceGetUuid_v2, unsigned char *, CUdevice)                                                 \
  X(cuDeviceGetAttribute, int *, int, CUdevice)                                                    \
  X(cuDeviceGetP2PAttribute, int *, int, CUdevice, CUdevice)                                       \
  X(cuDeviceTotalMem_v2, std::size_t *, CUdevice)                                                  \
  X(cuDevicePrimaryCtxRetain, CUcontext *, CUdevice)                                               \
  X(cuCtxGetCurrent, CUcontext *)                                                                  \
  X(cuCtxSetCurrent, CUcontext)                                                                    \
  X(cuCtxSynchronize, void)                                                                        \
  X(cuCtxGetLimit, std::size_t *, int)                                                             \
  X(cuCtxSetLimit, int, std::size_t)                                                               \
  X(cuCtxEnablePeerAccess, CUcontext, unsigned)                                                    \
  X(cuCtxDisablePeerAccess, CUcontext)                                                             \
  X(cuMemGetInfo_v2, std::size_t *, std::size_t *)                                                 \
  X(cuMemAlloc_v2, void **, std::size_t)                                                           \
  X(cuMemAllocManaged, void **, std::size_t, unsigned)                                             \
  X(cuMemHostAlloc, void **, std::size_t, unsigned)                                                \
  X(cuMemFree_v2, void *)                                                                          \
  X(cuMemFreeHost, void *)                                                                         \
  X(cuMemcpyAsync, void *, const void *, std::size_t, CUstream)                                    \
  X(cuMemcpy2DAsync_v2, const copy_2d *, CUstream)                                                 \
  X(cuMemsetD8Async, void *, unsigned char, std::size_t, CUstream)                                 \
  X(cuMemsetD32Async, void *, unsigned, std::size_t, CUstream)                                     \
  X(cuMemsetD2D8Async, void *, std::size_t, unsigned char, std::size_t, std::size_t, CUstream)     \
  X(cuMemsetD2D32Async, void *, std::size_t, unsigned, std::size_t, std::size_t, CUstream)         \
  X(cuMemPrefetchAsync, const void *, std::size_t, CUdevice, CUstream)                             \
  X(cuModuleLoadDataEx, CUmod_st **, const void *, unsigned, int *, void **)                       \
  X(cuModuleGetFunction, CUfunc_st **, CUmod_st *, const char *)                                   \
  X(cuModuleUnload, CUmod_st *)                                                                    \
  X(cuFuncGetAttribute, int *, int, CUfunc_st *)                                                   \
  X(cuFuncSetAttribute, CUfunc_st *, int, int)                                                     \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, int *, CUfunc_st *, int, std::size_t)             \
  X(cuOccupancyMaxActiveClusters, int *, CUfunc_st *, const launch_config *)                       \
  X(cuLaunchKernelEx, const launch_config *, CUfunc_st *, void **, void **)                        \
  X(cuStreamCreate, CUstream *, unsigned)                                                          \
  X(cuStreamDestroy_v2, CUstream)                                                                  \
  X(cuStreamQuery, CUstream)                                                                       \
  X(cuStreamSynchronize, CUstream)                                                                 \
  X(cuStreamWaitEvent, CUstream, CUevent, unsigned)                                                \
  X(cuEventCreate, CUevent *, unsigned)                                                            \
  X(cuEventRecord, CUevent, CUstream)                                                              \
  X(cuEventQuery, CUevent)                                                                         \
  X(cuEventSynchronize, CUevent)                                                                   \
  X(cuEventElapsedTime, float *, CUevent, CUevent)

namespace sycl::detail::cuda {

#define SYCL2PTX_CONSTANT(NAME, VALUE) inline constexpr int NAME = VALUE;
SYCL2PTX_CUDA_ERRORS(SYCL2PTX_CONSTANT)
SYCL2PTX_CUDA_CONSTANTS(SYCL2PTX_CONSTANT)
#undef SYCL2PTX_CONSTANT

struct launch_attribute {
  int id;
  alignas(8) unsigned value[16];
};

struct launch_config {
  unsigned grid[3], block[3], dynamic_shared_bytes;
  CUstream stream;
  launch_attribute *attributes;
  unsigned attribute_count;
};

struct copy_2d {
  struct side {
    std::size_t x, y;
    int memory_type;
    const void *host, *address, *array;
    std::size_t pitch;
  } from, to;
  std::size_t row_bytes, rows;
};

struct driver_api {
#define SYCL2PTX_FUNCTION(NAME, ...) int (*NAME)(__VA_ARGS__);
  SYCL2PTX_CUDA_FUNCTIONS(SYCL2PTX_FUNCTION)
#undef SYCL2PTX_FUNCTION
  int version; // 12040 for CUDA 12.4
};

extern driver_api api;

// Fills `api` and starts the driver. Returns why it cannot be used, or nothing.
std::string open_driver();

std::string spelled_version();

// Such as "cuInit failed with CUDA_ERROR_NO_DEVICE (no CUDA-capable device is detected)".
std::string failure(const char *function, int status);

} // namespace sycl::detail::cuda
