// What only a GPU's driver can get wrong. The argument names a scenario; errors are printed.
#include <sycl/sycl.hpp>

#include "../../../host/runtime/kernels/direct_entry.hpp"

#include <cassert>
#include <dlfcn.h>
#include <map>
#include <thread>

using namespace sycl;
namespace experimental = sycl::ext::oneapi::experimental;
namespace intel = sycl::ext::intel::info::device;

void rethrow(exception_list errors) { std::rethrow_exception(*errors.begin()); }

void list() {
  for (const device &each : device::get_devices())
    std::cout << (each.is_cpu() ? "cpu" : each.get_info<info::device::name>()) << " ";
}

void select_gpu() { std::cout << device(gpu_selector_v).get_backend(); }

void describe() {
  const device gpu;
  std::cout << gpu.get_info<info::device::version>() << ", "
            << gpu.get_info<info::device::driver_version>() << ", "
            << gpu.get_info<info::device::max_compute_units>() << ", "
            << gpu.get_info<info::device::max_clock_frequency>() << ", "
            << gpu.get_info<info::device::local_mem_size>() << ", "
            << gpu.get_info<intel::pci_address>() << ", "
            << get_native<backend::ext_oneapi_cuda>(gpu) << ", "
            << get_native<backend::ext_oneapi_cuda>(context(gpu));
}

// Fills three patterns at each alignment, and compares them and the bytes around them.
template <std::size_t Bytes> bool fills_well(queue &q, std::array<char, Bytes> pattern) {
  bool is_right = true;
  char *memory = malloc_device<char>(64, q);
  for (std::size_t start = 0; start < 5; ++start) {
    std::string expected(64, '.'), found(64, '?');
    for (std::size_t at = 0; at < 3 * Bytes; ++at)
      expected[start + at] = pattern[at % Bytes];
    q.memset(memory, '.', 64);
    q.fill(memory + start, pattern, 3);
    q.memcpy(found.data(), memory, 64).wait();
    is_right &= found == expected;
  }
  free(memory, q);
  return is_right;
}

void fill() {
  queue q{property::queue::in_order()};
  std::cout << fills_well<2>(q, {1, 2}) << fills_well<3>(q, {1, 2, 1})
            << fills_well<4>(q, {1, 2, 3, 4}) << fills_well<8>(q, {7, 7, 7, 7, 7, 7, 7, 7})
            << fills_well<8>(q, {1, 2, 3, 4, 1, 2, 3, 4})
            << fills_well<12>(q, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
}

void rows() {
  queue q;
  buffer<char, 2> table{range(3, 4)};
  q.submit([&](handler &h) { h.copy("abcdefghijkl", accessor(table, h, write_only, no_init)); });
  char part[5] = {};
  q.submit([&](handler &h) { h.copy(accessor(table, h, range(2, 2), id(1, 1), read_only), part); });
  q.wait();
  std::cout << part;
}

void increment(queue &q, int *value) {
  q.single_task([=] { ++*value; }).wait();
}

void launch() {
  queue q;
  int *value = malloc_shared<int>(1, q);
  *value = 0;
  increment(q, value);
  std::thread([&] { increment(q, value); }).join();
  std::cout << *value;
}

void large_local_memory() {
  queue q;
  int *value = malloc_shared<int>(1, q);
  for (std::size_t count : {100, 30000, 20000})
    q.submit([&](handler &h) {
       local_accessor<int> tile(count, h);
       h.parallel_for(nd_range<1>(1, 1), [=](nd_item<1>) { *value = tile[count - 1] = count; });
     }).wait();
  std::cout << *value;
}

void large_cluster() {
  queue q;
  int *count = malloc_shared<int>(1, q);
  *count = 0;
  const experimental::properties cluster{experimental::cuda::cluster_size<1>(range(16))};
  q.parallel_for(nd_range<1>(32, 1), cluster, [=](nd_item<1>) {
     ++atomic_ref<int, memory_order::relaxed, memory_scope::device>(*count);
   }).wait();
  std::cout << *count;
}

// The second stream is larger than the buffer that the first has fixed.
void print() {
  queue q(rethrow);
  for (std::size_t bytes : {100 << 20, 200 << 20}) {
    const event printed = q.submit([&](handler &h) {
      stream out(bytes, 100, h);
      h.single_task([=] { out << "kernel" << endl; });
    });
    while (printed.get_info<info::event::command_execution_status>() !=
           info::event_command_status::complete) {
    }
    q.throw_asynchronous();
    std::cout << "host\n";
  }
}

void profile() {
  queue q{property::queue::enable_profiling()};
  const event filled = q.memset(malloc_device(1, q), 0, 1);
  const auto start = filled.get_profiling_info<info::event_profiling::command_start>();
  std::cout << filled.get_profiling_info<info::event_profiling::command_end>() - start;
}

void use_host_memory() {
  queue q(rethrow);
  int pageable = 0;
  increment(q, &pageable);
  q.throw_asynchronous();
}

void touch_device_memory() { std::cout << *malloc_device<volatile int>(1, queue()); }

void omit_a_dependency() {
  queue first{property::queue::in_order()}, second{property::queue::in_order()};
  int *values = malloc_shared<int>(2, first);
  values[0] = 0;
  first.fill(values, 1, 1);
  second.copy(values, values + 1, 1);
  first.wait();
  second.wait();
  std::cout << values[1];
}

void two_gpus() {
  const std::vector<device> gpus = device::get_devices(info::device_type::gpu);
  buffer<int> value{range(1)};
  host_accessor{value}[0] = 0;
  for (int turn = 1; turn <= 4; ++turn)
    queue(gpus[turn % 2]).submit([&](handler &h) {
      accessor digits(value, h);
      h.single_task([=] { digits[0] = digits[0] * 10 + turn; });
    });
  std::cout << host_accessor{value}[0];
}

// Only the first buffer goes to the GPU, and only the second comes back.
void few_transfers() {
  queue q;
  int input = 5, output = 0;
  {
    buffer<int> from(&input, 1), to(&output, 1), scratch(1);
    for (int turn = 0; turn < 3; ++turn) {
      q.submit([&](handler &h) {
        const accessor source(from, h, read_only);
        const accessor target(to, h, write_only, no_init), unread(scratch, h, write_only);
        h.single_task([=] { unread[0] = target[0] = source[0] + turn; });
      });
      std::cout << host_accessor(from, read_only)[0];
    }
    std::cout << host_accessor(to, read_only)[0];
  }
  std::cout << output;
}

// Each task sets one element of a sub-buffer on the native stream, and waits for nothing.
void interop() {
  constexpr auto cuda = backend::ext_oneapi_cuda;
  queue q;
  const auto set_words = reinterpret_cast<int (*)(CUdeviceptr, unsigned, size_t, CUstream)>(
      dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemsetD32Async"));
  buffer<int> whole(4), rest(whole, 1, 3);
  q.fill(accessor(whole), 1);
  const auto setter = [&](handler &h, size_t index) {
    return [=, ranged = accessor(rest, h, 2, 1)](interop_handle native) {
      set_words(native.get_native_mem<cuda>(ranged) + 4 * index, 2 + index, 1,
                native.get_native_queue<cuda>());
    };
  };
  q.submit([&](handler &h) { h.host_task(setter(h, 0)); });
  q.submit([&](handler &h) { h.ext_codeplay_enqueue_native_command(setter(h, 1)); });
  for (const int each : host_accessor(whole))
    std::cout << each;

  int *shared = malloc_shared<int>(1, q);
  q.fill(shared, 4, 1);
  set_words(reinterpret_cast<CUdeviceptr>(shared), 5, 1, get_native<cuda>(q));
  q.wait();
  std::cout << *shared;
}

void peers() {
  const std::vector<device> gpus = device::get_devices(info::device_type::gpu);
  queue owner(gpus[0]), user(gpus[1]);
  int *value = malloc_device<int>(1, owner), result = 0;
  std::cout << gpus[1].ext_oneapi_can_access_peer(gpus[0])
            << gpus[1].ext_oneapi_can_access_peer(gpus[0],
                                                  ext::oneapi::peer_access::atomics_supported)
            << gpus[1].ext_oneapi_can_access_peer(device(cpu_selector_v));
  gpus[1].ext_oneapi_enable_peer_access(gpus[0]);
  owner.fill(value, 6, 1).wait();
  increment(user, value);
  owner.copy(value, &result, 1).wait();
  std::cout << " " << result << " ";
  gpus[1].ext_oneapi_disable_peer_access(gpus[0]);
  gpus[1].ext_oneapi_disable_peer_access(gpus[0]);
}

void keep_a_foreign_context() {
  queue q;
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  CUcontext current = reinterpret_cast<CUcontext>(0x99);
  reinterpret_cast<int (*)(CUcontext)>(dlsym(driver, "cuCtxSetCurrent"))(current);
  increment(q, malloc_device<int>(1, q));
  reinterpret_cast<int (*)(CUcontext *)>(dlsym(driver, "cuCtxGetCurrent"))(&current);
  std::cout << current;
}

void tensor_cores() {
  namespace oneapi = ext::oneapi::experimental;
  using namespace oneapi::matrix;
  queue q;
  std::cout << q.get_device().get_info<oneapi::info::device::matrix_combinations>().size() << " ";
  raw_global_ptr<double> values(malloc_device<double>(64, q));
  q.parallel_for<class doubles>(nd_range<1>(32, 32), [=](nd_item<1> it) {
     joint_matrix<sub_group, double, use::accumulator, 8, 8> ones;
     joint_matrix_fill(it.get_sub_group(), ones, 1);
     joint_matrix_store(it.get_sub_group(), ones, values, 8, layout::row_major);
   }).wait();
}

// Each second launch is one that the direct entry would get wrong.
void range_entries() {
  queue q{property::queue::in_order()};
  std::size_t *last = malloc_shared<std::size_t>(1, q);
  for (std::size_t rows : {65535, 65536}) {
    const experimental::properties one_each{experimental::work_group_size<1, 1>};
    q.parallel_for(range(rows, 1), one_each, [=](item<2> it) {
       if (it[0] == it.get_range(0) - 1)
         *last = it[0];
     }).wait();
    std::cout << *last << " ";
  }
  for (std::size_t start : {0, 1}) {
    char text[] = "......";
    {
      buffer<char, 2> table{text, range(2, 3)};
      q.submit([&](handler &h) {
        accessor part(table, h, range(2, 2), id(0, start));
        h.parallel_for(range(2, 2), [=](id<2> at) { part[at] = 'a' + 2 * at[0] + at[1]; });
      });
    }
    std::cout << text << " ";
  }
  for (std::size_t columns : {0x7fff, 0x8000}) { // too large to allocate
    const std::size_t table[] = {0, 1, 1, 0x10000, columns, 0, 0};
    std::cout << sycl::detail::launching::accessor_allows_direct_entry(
        reinterpret_cast<const std::byte *>(table), 2);
  }
}

void long_ranges() {
  queue q;
  for (std::size_t size : {0x7fffff00u, 0x7fffff01u})
    q.parallel_for(range(size), experimental::properties{experimental::work_group_size<256>},
                   [](id<1> i) { assert(i < 0x7fffff01u); })
        .wait();
}

#define SCENARIO(NAME) {#NAME, NAME}

int main(int, char **arguments) try {
  const std::map<std::string, void (*)()> scenarios{SCENARIO(list),
                                                    SCENARIO(select_gpu),
                                                    SCENARIO(describe),
                                                    SCENARIO(fill),
                                                    SCENARIO(rows),
                                                    SCENARIO(launch),
                                                    SCENARIO(large_local_memory),
                                                    SCENARIO(large_cluster),
                                                    SCENARIO(print),
                                                    SCENARIO(profile),
                                                    SCENARIO(use_host_memory),
                                                    SCENARIO(touch_device_memory),
                                                    SCENARIO(omit_a_dependency),
                                                    SCENARIO(two_gpus),
                                                    SCENARIO(peers),
                                                    SCENARIO(few_transfers),
                                                    SCENARIO(interop),
                                                    SCENARIO(tensor_cores),
                                                    SCENARIO(range_entries),
                                                    SCENARIO(long_ranges),
                                                    SCENARIO(keep_a_foreign_context)};
  scenarios.at(arguments[1])();
} catch (const exception &error) {
  std::cout << error.code().message() << ": " << error.what();
}
