// A libcuda.so.1 that prints what reaches it. It is compiled against NVIDIA's cuda.h, so it shows
// that our calls come through the real cuda.bindings with the right values in the right places.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CONTEXT ((CUcontext)0xc0)
#ifndef DRIVER
#define DRIVER 13000
#endif
#ifdef QUIET
#define printf(...) 0
#define puts(text) 0
#endif
#define SAY(...) (printf(__VA_ARGS__), puts(""), fflush(stdout), CUDA_SUCCESS)
#define SET(target, value) (*(target) = (value), CUDA_SUCCESS)
#define NUMBER(handle) ((size_t)(handle))

static _Thread_local CUcontext stack[8];
static _Thread_local int depth;
static pid_t process;

CUresult cuInit(unsigned flags) { return flags ? CUDA_ERROR_INVALID_VALUE : SET(&process, getpid()); }
CUresult cuDriverGetVersion(int *version) { return SET(version, DRIVER); }
CUresult cuGetErrorString(CUresult code, const char **text) { return SET(text, "from the stub"); }
CUresult cuDeviceGetCount(int *count) { return SET(count, 1); }
CUresult cuDeviceGet(CUdevice *device, int ordinal) { return SET(device, ordinal); }
CUresult cuDeviceGetName(char *name, int room, CUdevice device) {
  snprintf(name, room, "Stub GPU");
  return CUDA_SUCCESS;
}
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  switch (attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return SET(value, 9);
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return SET(value, 0);
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return SET(value, 132);
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: return SET(value, 2048);
  case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR: return SET(value, 32);
  case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR: return SET(value, 233472);
  case CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH:
  case CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH: return SET(value, 1);
  default: return CUDA_ERROR_INVALID_VALUE;
  }
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice d) { return SET(context, CONTEXT); }
CUresult cuCtxGetCurrent(CUcontext *context) { return SET(context, stack[depth]); }
CUresult cuCtxPushCurrent(CUcontext context) {
  return getpid() == process ? SET(&stack[++depth], context) : CUDA_ERROR_NOT_INITIALIZED;
}
CUresult cuCtxPopCurrent(CUcontext *context) { return SET(context, stack[depth--]); }

CUresult cuCtxGetLimit(size_t *size, CUlimit limit) {
  return limit == CU_LIMIT_PRINTF_FIFO_SIZE ? SET(size, 1 << 20) : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuCtxSetLimit(CUlimit limit, size_t size) {
  return limit == CU_LIMIT_PRINTF_FIFO_SIZE ? SAY("print %zu", size) : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values) {
  if (count < 2 || options[0] != CU_JIT_ERROR_LOG_BUFFER ||
      options[1] != CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
    return CUDA_ERROR_INVALID_VALUE;
  if (!memcmp(image, "\177ELF", 4) && DRIVER < 13000) return CUDA_ERROR_INVALID_IMAGE;
  for (unsigned i = 2; i < count; i++)
    if (options[i] == CU_JIT_MAX_REGISTERS) SAY("at most %zu registers", NUMBER(values[i]));
    else if (options[i] == CU_JIT_OPTIMIZATION_LEVEL) SAY("level %zu", NUMBER(values[i]));
    else if (options[i] == CU_JIT_GENERATE_LINE_INFO) SAY("lines %zu", NUMBER(values[i]));
  if (strstr(image, ".entry rejected")) {
    snprintf(values[0], NUMBER(values[1]), "a log with room for %zu bytes", NUMBER(values[1]));
    return CUDA_ERROR_INVALID_PTX;
  }
  return SET(module, (CUmodule)0x30);
}
CUresult cuModuleUnload(CUmodule module) { return SAY("unload %zx", NUMBER(module)); }
CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  *function = (CUfunction)0xf0;
  return SAY("function %s of %zx", name, NUMBER(module));
}
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  return SET(value, attribute == CU_FUNC_ATTRIBUTE_NUM_REGS ? 32 : 0);
}
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)
    return SAY("allow %d bytes", value);
  if (attribute == CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED)
    return SAY("allow large clusters %d", value);
  return CUDA_ERROR_INVALID_VALUE;
}

static void print_config(const char *what, CUfunction function, const CUlaunchConfig *c) {
  printf("%s %zx: grid %u,%u,%u block %u,%u,%u shared %u stream %zx", what, NUMBER(function),
         c->gridDimX, c->gridDimY, c->gridDimZ, c->blockDimX, c->blockDimY, c->blockDimZ,
         c->sharedMemBytes, NUMBER(c->hStream));
  for (CUlaunchAttribute *a = c->attrs; a != c->attrs + c->numAttrs; a++) {
    if (a->id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
      printf(" cluster %u,%u,%u", a->value.clusterDim.x, a->value.clusterDim.y,
             a->value.clusterDim.z);
    else if (a->id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
      printf(" cooperative %d", a->value.cooperative);
    else
      printf(" attribute %d", a->id);
  }
}
CUresult cuOccupancyMaxActiveClusters(int *count, CUfunction function, const CUlaunchConfig *c) {
  print_config("fit", function, c);
  *count = 7;
  return SAY(" holds 7");
}
// Stands in for a kernel with the parameters (short step, int *data).
CUresult cuLaunchKernelEx(const CUlaunchConfig *c, CUfunction function, void **parameters,
                          void **extra) {
  if (stack[depth] != CONTEXT) return CUDA_ERROR_INVALID_CONTEXT;
  if (extra) return CUDA_ERROR_INVALID_VALUE;
  print_config("launch", function, c);
  **(int **)parameters[1] += *(short *)parameters[0];
  return SAY(" step %d", *(short *)parameters[0]);
}

CUresult cuMemAlloc(CUdeviceptr *address, size_t size) {
  return SET(address, (CUdeviceptr)malloc(size));
}
CUresult cuMemFree(CUdeviceptr address) {
  free((void *)address);
  return SAY("free");
}
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t size, CUstream stream) {
  memcpy((void *)to, from, size);
  return SAY("copy %zu in on %zx", size, NUMBER(stream));
}
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t size, CUstream stream) {
  memcpy(to, (void *)from, size);
  return SAY("copy %zu out on %zx", size, NUMBER(stream));
}
// Addresses below 0x1000 are on the GPU of that number.
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **data,
                                CUdeviceptr address) {
  for (unsigned i = 0; i < count; i++) {
    if (attributes[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
      *(unsigned *)data[i] = CU_MEMORYTYPE_DEVICE;
    else if (attributes[i] == CU_POINTER_ATTRIBUTE_IS_MANAGED)
      *(unsigned *)data[i] = 0;
    else if (attributes[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL)
      *(int *)data[i] = address < 0x1000 ? address : 0;
    else
      return CUDA_ERROR_INVALID_VALUE;
  }
  return CUDA_SUCCESS;
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) { return SET(context, CONTEXT); }
CUresult cuStreamSynchronize(CUstream stream) { return SAY("synchronize %zx", NUMBER(stream)); }
CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
  return SET(status, CU_STREAM_CAPTURE_STATUS_NONE);
}
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return SAY("%zx waits for %zx", NUMBER(stream), NUMBER(event));
}
CUresult cuEventCreate(CUevent *event, unsigned flags) {
  return SET(event, (CUevent)(flags == CU_EVENT_DISABLE_TIMING ? 0xe0 : 0xe1));
}
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  return NUMBER(start) == 0xe1 && start == end ? SET(milliseconds, 2.5) : CUDA_ERROR_INVALID_HANDLE;
}
CUresult cuEventRecord(CUevent event, CUstream stream) {
  return SAY("record %zx on %zx", NUMBER(event), NUMBER(stream));
}
CUresult cuEventQuery(CUevent event) { return SAY("query %zx", NUMBER(event)); }
CUresult cuEventSynchronize(CUevent event) { return SAY("await %zx", NUMBER(event)); }
CUresult cuEventDestroy(CUevent event) { return SAY("destroy %zx", NUMBER(event)); }

// cuda.h maps each name to its current version, such as cuMemAlloc_v2.
#define ENTRY(name) {#name, (void *)name}
static const struct { const char *name; void *function; } entries[] = {
    ENTRY(cuInit), ENTRY(cuDriverGetVersion), ENTRY(cuGetErrorString), ENTRY(cuDeviceGetCount),
    ENTRY(cuDeviceGet), ENTRY(cuDeviceGetName), ENTRY(cuDeviceGetAttribute),
    ENTRY(cuDevicePrimaryCtxRetain), ENTRY(cuCtxGetCurrent), ENTRY(cuCtxPushCurrent),
    ENTRY(cuCtxPopCurrent), ENTRY(cuModuleLoadDataEx), ENTRY(cuModuleUnload),
    ENTRY(cuModuleGetFunction), ENTRY(cuFuncGetAttribute), ENTRY(cuFuncSetAttribute),
    ENTRY(cuOccupancyMaxActiveClusters), ENTRY(cuLaunchKernelEx), ENTRY(cuMemAlloc),
    ENTRY(cuMemFree), ENTRY(cuMemcpyHtoDAsync), ENTRY(cuMemcpyDtoHAsync),
    ENTRY(cuPointerGetAttributes), ENTRY(cuStreamGetCtx), ENTRY(cuStreamSynchronize),
    ENTRY(cuStreamWaitEvent), ENTRY(cuEventCreate), ENTRY(cuEventRecord), ENTRY(cuEventQuery),
    ENTRY(cuEventDestroy), ENTRY(cuEventSynchronize), ENTRY(cuStreamIsCapturing),
    ENTRY(cuEventElapsedTime), ENTRY(cuCtxGetLimit), ENTRY(cuCtxSetLimit),
};

CUresult cuGetProcAddress(const char *name, void **function, int version, cuuint64_t flags,
                          CUdriverProcAddressQueryResult *status) {
  if (version > DRIVER) return *function = NULL, CUDA_ERROR_INVALID_VALUE;
  *function = strcmp(name, "cuGetProcAddress") ? NULL : (void *)cuGetProcAddress;
  for (size_t i = 0; i < sizeof entries / sizeof *entries; i++)
    if (!strcmp(name, entries[i].name)) *function = entries[i].function;
  if (status)
    *status = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  return CUDA_SUCCESS;
}
