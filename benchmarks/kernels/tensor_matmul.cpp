// C = A * B on tensor cores, from half to float. A and C are stored by rows and B by columns. A
// work-group makes 128 x 128 of C from tiles in local memory, and a sub-group 32 x 64 of that.
#include <sycl/sycl.hpp>

using namespace sycl::ext::oneapi::experimental::matrix;
using sycl::half, sycl::int4, sycl::sub_group;

constexpr int TILE = 128, DEPTH = 32, PITCH = DEPTH + 8, ITEMS = 256;
constexpr auto global_space = sycl::access::address_space::global_space;

// m and n are multiples of TILE, and k of DEPTH.
void tensor_matmul(sycl::queue &q, int m, int n, int k, const half *a, const half *b, float *c) {
  q.submit([&](sycl::handler &h) {
    sycl::local_accessor<half> a_tile(TILE * PITCH, h), b_tile(TILE * PITCH, h);
    sycl::nd_range<2> range(sycl::range<2>(m / TILE, n / TILE * ITEMS), sycl::range<2>(1, ITEMS));
    h.parallel_for(range, [=](sycl::nd_item<2> item) [[sycl::reqd_work_group_size(1, ITEMS),
                                                       intel::kernel_args_restrict]] {
      sub_group group = item.get_sub_group();
      auto a_shared = a_tile.get_multi_ptr<sycl::access::decorated::no>();
      auto b_shared = b_tile.get_multi_ptr<sycl::access::decorated::no>();
      int t = item.get_local_id(1), top = item.get_group(0) * TILE, left = item.get_group(1) * TILE;
      int own_top = t / 64 * 32, own_left = t / 32 % 2 * 64;
      joint_matrix<sub_group, float, use::accumulator, 16, 16> sum[2][4];
#pragma unroll
      for (int i = 0; i < 8; ++i) joint_matrix_fill(group, sum[i / 4][i % 4], 0);

      for (int step = 0; step < k; step += DEPTH) {
#pragma unroll
        for (int part = 0; part < 2; ++part) {
          int line = t / 4 + part * 64, at = t % 4 * 8;
          *(int4 *)&a_tile[line * PITCH + at] = *(const int4 *)&a[(top + line) * k + step + at];
          *(int4 *)&b_tile[line * PITCH + at] = *(const int4 *)&b[(left + line) * k + step + at];
        }
        sycl::group_barrier(item.get_group());

#pragma unroll
        for (int d = 0; d < DEPTH; d += 16) {
          joint_matrix<sub_group, half, use::a, 16, 16, layout::row_major> rows[2];
#pragma unroll
          for (int i = 0; i < 2; ++i)
            joint_matrix_load(group, rows[i], a_shared + (own_top + 16 * i) * PITCH + d, PITCH);
#pragma unroll
          for (int j = 0; j < 4; ++j) {
            joint_matrix<sub_group, half, use::b, 16, 16, layout::col_major> columns;
            joint_matrix_load(group, columns, b_shared + (own_left + 16 * j) * PITCH + d, PITCH);
#pragma unroll
            for (int i = 0; i < 2; ++i)
              joint_matrix_mad(group, sum[i][j], rows[i], columns, sum[i][j]);
          }
        }
        sycl::group_barrier(item.get_group());
      }

      auto own = sycl::address_space_cast<global_space, sycl::access::decorated::no>(c) +
                 (top + own_top) * n + left + own_left;
#pragma unroll
      for (int i = 0; i < 8; ++i)
        joint_matrix_store(group, sum[i / 4][i % 4], own + (i / 4 * 16 * n + i % 4 * 16), n,
                           layout::row_major);
    });
  });
}
