// The softmax of each row of a matrix, and its gradient, with one work-group for each row.
#include <sycl/sycl.hpp>

constexpr size_t group_size = 128;

template <class T> void softmax(sycl::queue &queue, const T *x, T *y, size_t rows, size_t columns) {
  queue.parallel_for(sycl::nd_range<1>(rows * group_size, group_size), [=](sycl::nd_item<1> item) {
    size_t begin = item.get_group(0) * columns, end = begin + columns;
    size_t first = begin + item.get_local_id(0);

    T largest = -INFINITY;
    for (size_t i = first; i < end; i += group_size) largest = sycl::fmax(largest, x[i]);
    largest = sycl::reduce_over_group(item.get_group(), largest, sycl::maximum<T>());

    T sum = 0;
    for (size_t i = first; i < end; i += group_size) sum += y[i] = sycl::exp(x[i] - largest);
    sum = sycl::reduce_over_group(item.get_group(), sum, sycl::plus<T>());

    for (size_t i = first; i < end; i += group_size) y[i] /= sum;
  });
}

template <class T>
void softmax_backward(sycl::queue &queue, const T *dy, const T *y, T *dx, size_t rows,
                      size_t columns) {
  queue.parallel_for(sycl::nd_range<1>(rows * group_size, group_size), [=](sycl::nd_item<1> item) {
    size_t begin = item.get_group(0) * columns, end = begin + columns;
    size_t first = begin + item.get_local_id(0);

    T dot = 0;
    for (size_t i = first; i < end; i += group_size) dot += dy[i] * y[i];
    dot = sycl::reduce_over_group(item.get_group(), dot, sycl::plus<T>());

    for (size_t i = first; i < end; i += group_size) dx[i] = y[i] * (dy[i] - dot);
  });
}

// These are compiled with the file. An instance for another type is compiled at its first launch.
template void softmax(sycl::queue &, const float *, float *, size_t, size_t);
template void softmax_backward(sycl::queue &, const float *, const float *, float *, size_t,
                               size_t);
