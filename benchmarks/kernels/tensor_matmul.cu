#include <mma.h>

using namespace nvcuda::wmma;

constexpr int TILE = 128, DEPTH = 32, PITCH = DEPTH + 8, ITEMS = 256;

extern "C" __global__ void __launch_bounds__(ITEMS)
    tensor_matmul(int n, int k, const half *__restrict__ a, const half *__restrict__ b,
                  float *__restrict__ c) {
  __shared__ __align__(32) half a_tile[TILE * PITCH], b_tile[TILE * PITCH];
  int t = threadIdx.x, top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int own_top = t / 64 * 32, own_left = t / 32 % 2 * 64;
  fragment<accumulator, 16, 16, 16, float> sum[2][4];
#pragma unroll
  for (int i = 0; i < 8; ++i) fill_fragment(sum[i / 4][i % 4], 0);

  for (int step = 0; step < k; step += DEPTH) {
#pragma unroll
    for (int part = 0; part < 2; ++part) {
      int line = t / 4 + part * 64, at = t % 4 * 8;
      *(int4 *)&a_tile[line * PITCH + at] = *(const int4 *)&a[(top + line) * k + step + at];
      *(int4 *)&b_tile[line * PITCH + at] = *(const int4 *)&b[(left + line) * k + step + at];
    }
    __syncthreads();

#pragma unroll
    for (int d = 0; d < DEPTH; d += 16) {
      fragment<matrix_a, 16, 16, 16, half, row_major> rows[2];
#pragma unroll
      for (int i = 0; i < 2; ++i)
        load_matrix_sync(rows[i], a_tile + (own_top + 16 * i) * PITCH + d, PITCH);
#pragma unroll
      for (int j = 0; j < 4; ++j) {
        fragment<matrix_b, 16, 16, 16, half, col_major> columns;
        load_matrix_sync(columns, b_tile + (own_left + 16 * j) * PITCH + d, PITCH);
#pragma unroll
        for (int i = 0; i < 2; ++i) mma_sync(sum[i][j], rows[i], columns, sum[i][j]);
      }
    }
    __syncthreads();
  }

  float *own = c + (top + own_top) * n + left + own_left;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    store_matrix_sync(own + (i / 4 * 16 * n + i % 4 * 16), sum[i / 4][i % 4], n, mem_row_major);
}
