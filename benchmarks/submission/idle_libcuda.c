// A CUDA driver that does nothing, so that only our runtime is timed. It counts the calls that a
// real one would spend time on. sections/submit.py adds the other functions, which only succeed.
#include <stddef.h>
#include <stdlib.h>

enum { MAJOR = 75, MINOR = 76, MAX_THREADS_PER_BLOCK = 0 };

static _Thread_local void *context;
size_t calls;

int cuDriverGetVersion(int *version) { return *version = 13000, 0; }
int cuDeviceGetCount(int *count) { return *count = 1, 0; }
int cuDeviceGetAttribute(int *value, int which) {
  return *value = which == MAJOR ? 9 : which == MINOR ? 0 : 2048, 0;
}
int cuFuncGetAttribute(int *value, int which) {
  return *value = which == MAX_THREADS_PER_BLOCK ? 1024 : 0, 0;
}
int cuDevicePrimaryCtxRetain(void **primary) { return *primary = &calls, 0; }
int cuCtxGetCurrent(void **current) { return *current = context, 0; }
int cuCtxSetCurrent(void *current) { return context = current, 0; }

// What is never destroyed shows in the process's memory.
int cuMemAlloc_v2(void **memory, size_t bytes) { return *memory = aligned_alloc(256, bytes), 0; }
int cuStreamCreate(void **stream) { return *stream = malloc(256), 0; }
int cuEventCreate(void **event) { return *event = calloc(256, 1), ++calls, 0; }
