// C = A B for row-major matrices of any size, a tile at a time through local memory.
#include <sycl/sycl.hpp>

constexpr int tile = 16;

void matmul(sycl::queue &queue, const float *a, const float *b, float *c, int m, int n, int k) {
  auto whole_tiles = [](int size) { return size_t(size + tile - 1) / tile * tile; };
  sycl::nd_range<2> range({whole_tiles(m), whole_tiles(n)}, {tile, tile});

  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<float, 2> a_tile({tile, tile}, handler);
    sycl::local_accessor<float, 2> b_tile({tile, tile}, handler);

    handler.parallel_for(range, [=](sycl::nd_item<2> item)
                                    [[sycl::reqd_work_group_size(tile, tile)]] {
      // The last dimension varies fastest, so neighbouring work-items read neighbouring columns.
      int row = item.get_global_id(0), column = item.get_global_id(1);
      int y = item.get_local_id(0), x = item.get_local_id(1);
      float sum = 0;
      for (int start = 0; start < k; start += tile) {
        a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
        b_tile[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
        sycl::group_barrier(item.get_group());
#pragma unroll
        for (int i = 0; i < tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
        sycl::group_barrier(item.get_group());
      }
      if (row < m && column < n) c[row * n + column] = sum;
    });
  });
}
