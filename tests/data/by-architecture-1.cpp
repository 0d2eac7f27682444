// The source of by-architecture-1.pickle, which is pickle.dumps of its compile_file.
#include <sycl/sycl.hpp>

void which(sycl::queue &q, int *out) {
  q.single_task([=] {
#if __SYCL_CUDA_ARCH__ >= 900
    out[0] = 90;
#else
    out[0] = 75;
#endif
  });
}
