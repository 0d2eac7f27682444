// The softmax of each row of a matrix, one work-group a row.
#include <sycl/sycl.hpp>

void softmax(sycl::queue &queue, const float *logits, float *out, size_t rows, size_t columns) {
  queue.parallel_for(sycl::nd_range<1>(rows * 128, 128), [=](sycl::nd_item<1> item) {
    auto group = item.get_group();
    size_t begin = item.get_group(0) * columns, end = begin + columns;
    size_t first = begin + item.get_local_id(0), step = item.get_local_range(0);

    float largest = -INFINITY;
    for (size_t i = first; i < end; i += step) largest = sycl::fmax(largest, logits[i]);
    largest = sycl::reduce_over_group(group, largest, sycl::maximum<float>());

    float sum = 0;
    for (size_t i = first; i < end; i += step) sum += out[i] = sycl::exp(logits[i] - largest);
    sum = sycl::reduce_over_group(group, sum, sycl::plus<float>());

    for (size_t i = first; i < end; i += step) out[i] /= sum;
  });
}
