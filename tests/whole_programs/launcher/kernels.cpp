// The kernels that launcher.cpp runs. Only our front end reads this file.
#include <sycl/sycl.hpp>

using namespace sycl;
namespace syclex = ext::oneapi::experimental;
using flag = atomic_ref<int, memory_order::relaxed, memory_scope::device>;

constexpr specialization_id<int> factor(7);
syclex::device_global<int> counter;

void ranges(queue &q, int *out, int n, range<1> line, range<3> box, buffer<int, 2> &matrix) {
  q.parallel_for<class arithmetic>(line, [=](id<1> i) {
    float x = 1.0f / (i + 3), fused = x * (i + 3) - 1.0f;
    double wide = 0.1 * i - x;
    half narrow = half(x) * half(wide) + half(fused);
    out[3 * i] = bit_cast<int>(fused + sycl::sin(x) * 1e-8f);
    out[3 * i + 1] = bit_cast<long>(wide);
    out[3 * i + 2] = bit_cast<int>(float(narrow));
  });
  q.parallel_for<class cube>(box, [=](item<3> i) { out[i.get_linear_id()] += i[0] + i[1] * i[2]; });
  q.parallel_for<class summing>(line, reduction(out, plus<>()),
                                [=](id<1> i, auto &sum) { sum += i % 3; });
  q.submit([&](handler &h) {
    accessor cells(matrix, h);
    h.parallel_for<class ranged>(range<2>(n, n), [=](item<2> i) { cells[i] = 10 * i[0] + i[1]; });
  });
  q.submit([&](handler &h) {
    h.single_task<class supplied>([=](kernel_handler k) {
      out[0] = k.get_specialization_constant<factor>();
      out[1] = counter += 1;
    });
  });
  q.single_task<class deep>([=] {
    volatile int big[4 << 20];
    for (int at = 0; at < 4 << 20; at += 1024)
      big[at] = at;
    *out = big[n];
  });
  q.single_task<class with_ptx>([=] { asm("mov.u32 %0, %%laneid;" : "=r"(*out)); });
  q.single_task<class printing>([=] {
    char unended[2] = {'x', char('x' + n)};
    syclex::printf("%d %c %ld %+.2f %-4s|%.2s %#x %hd 100%%\n", n, 'a' + n, -1L << 40, 0.5f * n,
                   "ab", unended, 255u, 65535);
    if (n == 2)
      syclex::printf("%s", unended);
  });
}

void groups(queue &q, int *out, int n, nd_range<1> line, nd_range<2> plane) {
  q.submit([&](handler &h) {
    local_accessor<char, 1> bytes(n, h);
    local_accessor<int, 1> tile(n, h), other(n, h);
    h.parallel_for<class mirror>(line, [=](nd_item<1> it) {
      int l = it.get_local_id(0), i = it.get_global_id(0);
      bytes[0] = 1, other[l] = -1, tile[l] = i;
      group_barrier(it.get_group());
      out[i] = other[it.get_local_range(0) - 1 - l] * bytes[0];
    });
  });
  q.submit([&](handler &h) {
    local_accessor<int, 1> tile(4, h), other(8, h);
    h.parallel_for<class fixed>(line, [=](nd_item<1>) { *out = long(&tile[0]) - long(&other[0]); });
  });
  q.submit([&](handler &h) {
    local_accessor<int, 1> tile(n, h);
    h.parallel_for<class neighbours>(line, [=](nd_item<1> it) {
      auto cluster = it.ext_codeplay_cuda_get_cluster_group();
      tile[0] = it.get_group(0);
      group_barrier(cluster);
      int next = cluster.get_group_linear_id() + 1;
      out[it.get_group(0)] = *cluster.map_cluster_local_pointer(&tile[0], next % n);
      group_barrier(cluster);
    });
    h.parallel_for<class local_in_range>(range<1>(n), [=](id<1> i) { tile[i] = 0; });
  });
  q.parallel_for<class rooted>(line, [=](nd_item<1> it) {
    int i = it.get_global_id(0), value = i;
    for (int round = 0; round < 3 && it.get_group(0) != n; ++round) {
      out[i] = value;
      group_barrier(it.ext_oneapi_get_root_group());
      value = out[it.get_global_range(0) - 1 - i] + round;
      group_barrier(it.ext_oneapi_get_root_group());
    }
    out[i] = value;
  });
  // Each work-group waits for the next, which has not started.
  q.parallel_for<class chain>(line, [=](nd_item<1> it) {
    int own = it.get_group(0), next = 0;
    while (own + 1 < it.get_group_range(0) && !(next = flag(out[own + 1]).load())) {
    }
    flag(out[own]).store(next + 1);
  });
  q.parallel_for<class faulty>(plane, [=](nd_item<2> it) {
    int i = it.get_global_linear_id(), l = it.get_local_linear_id();
    if (n == 1 && l >= 50)
      return;
    if (n == 2 && l % 2)
      out[i] = shift_group_left(it.get_sub_group(), l);
    assert(n != 3 || i < 70);
    if (n == 4)
      out[i] = 5 / (i - 70);
    if (n == 5 && i >= 70)
      __builtin_trap();
    if (n == 6 && l < 32) {
      group_barrier(it.get_group());
      out[i] = out[i + 32] + 1;
      return;
    }
    if (n == 6)
      out[i] = l;
    group_barrier(it.get_group());
  });
  q.parallel_for_work_group<class hierarchical>(plane.get_group_range(), [=](group<2> g) {
    g.parallel_for_work_item(range<2>(3, 20), [&](h_item<2>) { flag(out[g[1]]) += 1; });
  });
}

constexpr int primes[] = {2, 3, 5, 7};

void accesses(queue &q, int *out, int n, int at) {
  q.single_task<class access_at>([=] {
    int own[4] = {n, n, n, n};
    if (n == 0)
      out[at] = 1;
    if (n == 1)
      *out = own[at];
    if (n == 2)
      *out = primes[at];
    if (n == 3)
      *(int *)long(at) = 1;
  });
}
