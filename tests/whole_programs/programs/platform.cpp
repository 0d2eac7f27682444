// Devices, contexts, errors and USM, as every device has them.
#include <sycl/sycl.hpp>

#include <unordered_set>

using namespace sycl;

int checks = 0;
#define CHECK(...) (++checks, std::cout << ((__VA_ARGS__) ? "" : "failed: " #__VA_ARGS__ "\n"))

template <class Action> bool throws(errc code, Action action) {
  try {
    action();
  } catch (const exception &error) {
    return error.code() == code;
  }
  return false;
}

struct alignas(4096) page {
  char bytes[4096];
};

void devices(const device &chosen) {
  CHECK(chosen == device(default_selector()) && chosen == default_selector().select_device());
  CHECK(chosen == device(aspect_selector(aspect::fp64, aspect::atomic64)));
  CHECK(chosen == device(aspect_selector<aspect::fp16>()));
  CHECK(chosen == device::get_devices(info::device_type::automatic).at(0));
  CHECK(chosen.get_platform() == platform() && platform().has(aspect::queue_profiling));
  CHECK(std::unordered_set<device>{chosen, device()}.size() == 1);
  CHECK(chosen.has(aspect::cpu) != chosen.has(aspect::gpu));
  CHECK(chosen.get_info<info::device::max_work_item_sizes<3>>() == range(64, 1024, 1024));
  CHECK(chosen.get_info<info::device::max_work_item_sizes<1>>()[0] == 1024);
  namespace oneapi = ext::oneapi::experimental;
  CHECK(chosen.ext_oneapi_architecture_is(oneapi::architecture::x86_64) == chosen.is_cpu());
  CHECK(chosen.ext_oneapi_architecture_is(oneapi::arch_category::nvidia_gpu) == chosen.is_gpu());
  CHECK(mul_hi<unsigned>(1u << 31, 6) == 3);
  CHECK(chosen.get_info<info::device::sub_group_sizes>().at(0) == 32);
  CHECK(chosen.get_info<info::device::local_mem_size>() >= 48 << 10);
  CHECK(chosen.get_info<info::device::built_in_kernel_ids>().size() == 0);
  CHECK(throws(errc::invalid, [&] { chosen.get_info<info::device::parent_device>(); }));
  CHECK(throws(errc::feature_not_supported,
               [&] { chosen.create_sub_devices<info::partition_property::partition_equally>(2); }));
}

void errors(const context &own) {
  const exception bare(errc::nd_range), placed(own, errc::kernel, "it broke");
  CHECK(bare.what() == std::string("invalid nd_range"));
  CHECK(bare.category().name() == std::string("sycl"));
  CHECK(placed.what() == std::string("it broke"));
  CHECK(placed.get_context() == own && !bare.has_context());
  CHECK(throws(errc::invalid, [&] { bare.get_context(); }));
  CHECK(throws(errc::invalid, [] { context none{std::vector<device>()}; }));
  CHECK(throws(errc::invalid, [&] { own.get_property<property::queue::in_order>(); }));
}

void allocations(queue &q, const context &other) {
  for (usm::alloc kind : {usm::alloc::host, usm::alloc::device, usm::alloc::shared}) {
    int *ten = malloc<int>(10, q, kind);
    page *aligned = malloc<page>(2, q, kind);
    q.fill(aligned[1].bytes + 4095, 'x', 1).wait();
    CHECK(get_pointer_type(ten + 9, q.get_context()) == kind);
    CHECK(get_pointer_type(ten + 10, q.get_context()) == usm::alloc::unknown);
    CHECK(get_pointer_type(ten, other) == usm::alloc::unknown);
    CHECK(get_pointer_device(ten + 3, q.get_context()) == q.get_device());
    CHECK(reinterpret_cast<std::uintptr_t>(aligned) % alignof(page) == 0);
    free(aligned, q);
    free(ten, q.get_context());
  }
  int not_usm = 0;
  CHECK(throws(errc::invalid, [&] { get_pointer_device(&not_usm, other); }));
  CHECK(throws(errc::invalid, [&] { free(&not_usm, q); }));
  CHECK(!malloc_device(0, q) && !aligned_alloc_host(48, 100, q));
  CHECK(!malloc_shared<double>(SIZE_MAX / 8 + 2, q) && !malloc_device(SIZE_MAX / 2, q));
  free(nullptr, q);
}

void containers(queue &q) {
  using shared = usm_allocator<int, usm::alloc::shared, 1024>;
  std::vector<int, shared> values({1, 2, 3}, shared(q)), taken = std::move(values);
  values.assign(4, 5);
  q.parallel_for(3, [from = taken.data(), to = values.data()](id<1> i) {
     to[i] += from[i];
   }).wait();
  CHECK(values[0] * 1000 + values[1] * 100 + values[2] * 10 + values[3] == 6785);
  CHECK(reinterpret_cast<std::uintptr_t>(values.data()) % 1024 == 0);
  CHECK(shared(q) == usm_allocator<char, usm::alloc::shared, 1024>(q));
  CHECK(shared(q) != usm_allocator<int, usm::alloc::host, 1024>(q));
  CHECK(throws(errc::memory_allocation, [&] { shared(q).allocate(SIZE_MAX / 8); }));
}

// As on a GPU, the work that was submitted before ends first.
void free_without_waiting(queue &q) {
  int *source = malloc_host<int>(1 << 20, q), result = 0;
  *source = 7;
  q.copy(source, &result, 1);
  free(source, q);
  CHECK(result == 7);

  buffer<int> target{range(1)};
  q.submit([&](handler &h) {
    const auto release = [owner = q.get_context()](int *memory) { free(memory, owner); };
    h.copy(std::shared_ptr<int>(new (malloc_host<int>(1, q)) int(8), release), accessor(target, h));
  });
  CHECK(host_accessor(target)[0] == 8);
}

int main() {
  queue q;
  const context own(q.get_device());
  CHECK(q.get_context() == platform().khr_get_default_context() && q.get_context() != own);
  devices(q.get_device());
  errors(own);
  allocations(q, own);
  containers(q);
  free_without_waiting(q);
  std::cout << checks << " checks\n";
}
