// The program's side of the stand-in driver. program.py defines FUNCTIONS and the constants.
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>

enum order { RETURN, READ, WRITE, PRINT };

static pthread_mutex_t one_call = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local void *context;
static int line;

static void require(int holds, const char *what) {
  if (!holds) {
    perror(what);
    abort();
  }
}

static void give(const void *data, size_t bytes) {
  require(send(line, data, bytes, 0) == (ssize_t)bytes, "the driver cannot read this memory");
}

static void take(void *data, size_t bytes) {
  require(recv(line, data, bytes, MSG_WAITALL) == (ssize_t)bytes,
          "the driver has stopped, or cannot write this memory");
}

__attribute__((constructor)) static void connect_to_simulator(void) {
  line = atoi(getenv("SIMULATOR_SOCKET"));
  void *mapped = mmap((void *)SHARED_START, REGION_BYTES, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_FIXED_NOREPLACE, atoi(getenv("SIMULATOR_MEMORY")), 0);
  require(mapped == (void *)SHARED_START, "cannot map the simulator's memory");
}

// Until the call returns, the simulator may use the program's own memory and its output.
static int forward(const uint64_t call[8]) {
  pthread_mutex_lock(&one_call);
  give(call, 8 * sizeof *call);
  struct {
    uint64_t order, address, value;
  } next;
  while (take(&next, sizeof next), next.order != RETURN) {
    if (next.order == READ) {
      give((void *)next.address, next.value);
    } else if (next.order == WRITE) {
      take((void *)next.address, next.value);
    } else {
      char *text = malloc(next.value);
      take(text, next.value);
      fwrite(text, 1, next.value, stdout);
      free(text);
    }
  }
  pthread_mutex_unlock(&one_call);
  return (int)next.value;
}

int cuCtxGetCurrent(void **current) { return *current = context, 0; }
int cuCtxSetCurrent(void *current) { return context = current, 0; }

// No function has more than six parameters, and each comes in an integer register.
#define FORWARD(NUMBER, NAME)                                                                      \
  int NAME(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e, uint64_t f) {               \
    return forward((uint64_t[]){NUMBER, (uint64_t)context, a, b, c, d, e, f});                     \
  }
FUNCTIONS
