// See executor.hpp.
#include "executor.hpp"
#include "../kernels/messages.hpp"
#include "../kernels/padded_sizes.hpp"
#include "faults.hpp"
#include "printing.hpp"
#include "teams.hpp"
#include "threads.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <optional>
#include <sched.h>

namespace sycl::detail::on_cpu {
namespace {

constexpr std::size_t argument_alignment = 128;
constexpr std::size_t most_stalled_bytes = std::size_t{1} << 30; // for each thread

// Not initialised: pages that nothing touches cost nothing.
class aligned_memory {
public:
  aligned_memory() = default;
  aligned_memory(std::size_t bytes, std::size_t alignment) {
    const std::size_t room = launching::capped_sum(bytes, alignment);
    block.reset(static_cast<std::byte *>(std::malloc(room))); // far faster than posix_memalign
    if (!block)
      fail(errc::memory_allocation,
           launching::formatted("cannot allocate the %zu bytes that the work-items' private "
                                "variables need",
                                bytes));
    start = block.get() + (-reinterpret_cast<std::uintptr_t>(block.get()) & (alignment - 1));
  }

  std::byte *get() const { return start; }

private:
  struct freeing {
    void operator()(std::byte *memory) const { std::free(memory); }
  };
  std::unique_ptr<std::byte, freeing> block;
  std::byte *start = nullptr;
};

// A kernel rounds to nearest and keeps subnormals, whatever the program chose for its own thread.
class default_arithmetic {
public:
  default_arithmetic() { __builtin_ia32_ldmxcsr(0x1F80); }
  default_arithmetic(const default_arithmetic &) = delete;
  default_arithmetic &operator=(const default_arithmetic &) = delete;
  ~default_arithmetic() { __builtin_ia32_ldmxcsr(programs); }

private:
  unsigned programs = __builtin_ia32_stmxcsr();
};

// A kernel's call of printf does not say which launch it is from.
struct printing_context {
  const launch_regions *regions;
  std::string problem;
};
thread_local printing_context *printing = nullptr;

int print_for_kernel(std::uintptr_t format, std::uintptr_t values, std::uintptr_t team_memory,
                     std::uintptr_t private_memory) {
  try {
    return print({printing->regions, {team_memory, private_memory}}, format, values);
  } catch (launching::refusal &problem) {
    printing->problem = std::move(problem.reason);
  } catch (const std::bad_alloc &) {
    printing->problem = "out of memory";
  }
  return printf_failed;
}

bool wants_checks() {
  static const bool answer = [] {
    const char *setting = std::getenv("SYCL2PTX_CHECK");
    return setting && *setting && std::strcmp(setting, "0") != 0;
  }();
  return answer;
}

class execution final : shared_work {
public:
  execution(const checked_launch &checked, const cpu_code &its_code)
      : launch(checked), code(its_code), plan(plan_teams(checked, its_code)),
        arguments(its_code.argument_bytes, argument_alignment) {
    std::fill(std::copy(launch.arguments.begin(), launch.arguments.end(), arguments.get()),
              arguments.get() + code.argument_bytes, std::byte{});
    state.original = &state;
    state.arguments = arguments.get();
    state.print = print_for_kernel;
    state.meets_as_gpu = !wants_checks();
    if (!code.origins.empty())
      regions.emplace(launch, code, arguments.get(), state);
    if (state.team_stride)
      all_teams = {launching::capped_product(state.team_bytes, state.team_count), plan.alignment};
  }

  void run() {
    do {
      state.next_team = 0;
      share_out(*this, plan.threads, code.stack_bytes);
      if (launch.variant->prints)
        std::fflush(stdout);
      if (failure)
        std::rethrow_exception(failure);
      state.is_past_root_barrier = true;
    } while (state.team_stride && waits_at_root_barrier());
  }

private:
  // Runs one team at a time. A thread has several only while their teams wait for others.
  struct worker {
    worker_state state{};
    aligned_memory memory;
  };

  std::unique_ptr<worker> new_worker() const {
    auto made = std::make_unique<worker>();
    if (!state.team_stride)
      made->memory = {state.team_bytes, plan.alignment};
    made->state.memory = state.team_stride ? all_teams.get() : made->memory.get();
    return made;
  }

  void take_part() noexcept override {
    const default_arithmetic arithmetic;
    printing_context context{regions ? &*regions : nullptr, {}};
    printing = &context;
    std::uint64_t failed_team = 0;
    try {
      work_through_teams(failed_team);
    } catch (...) {
      // Teams are taken in order and run to their end, so the first to fail is always the same.
      const std::lock_guard<std::mutex> lock(failure_mutex);
      if (!failure || failed_team < first_failed_team) {
        failure = std::current_exception();
        first_failed_team = failed_team;
      }
      has_failed = true;
    }
    printing = nullptr;
  }

  // A team that spins may be waiting for one that has not started, so we start more.
  void work_through_teams(std::uint64_t &current_team) {
    std::vector<std::unique_ptr<worker>> busy;
    busy.push_back(new_worker());
    while (!busy.empty() && !has_failed) {
      bool has_advanced = false;
      for (std::unique_ptr<worker> &each : busy) {
        worker_state &worker = each->state;
        const std::uint64_t stalled_team = worker.is_stalled ? worker.team : UINT64_MAX;
        sycl2ptx_cpu_work(&state, &worker);
        current_team = worker.team;
        if (worker.fault != fault_kind::none)
          report(explainer().fault_of(worker, printing->problem));
        has_advanced = has_advanced || !worker.is_stalled || worker.team != stalled_team;
        if (!worker.is_stalled)
          each.reset();
      }
      busy.erase(std::remove(busy.begin(), busy.end(), nullptr), busy.end());
      if (!has_advanced) {
        for (std::size_t count = reinforcements(busy.size()); count; --count)
          busy.push_back(new_worker());
        sched_yield(); // what it waits for may be another thread's
      }
      // A chain of teams that wait for each other may run either way.
      std::reverse(busy.begin(), busy.end());
    }
  }

  std::size_t reinforcements(std::size_t stalled) const {
    const std::size_t taken = __atomic_load_n(&state.next_team, __ATOMIC_RELAXED);
    const std::size_t most = most_stalled_bytes / (state.team_bytes + sizeof(worker));
    return std::min({stalled, most - std::min(most, stalled),
                     state.team_count - std::min(state.team_count, taken)});
  }

  // False once all work-items have returned.
  bool waits_at_root_barrier() const {
    const auto for_each_item = [&](auto visit) {
      for (std::size_t team = 0; team < state.team_count; ++team) {
        const std::byte *items = all_teams.get() + team * state.team_stride + state.items_offset;
        for (std::size_t index = 0; index < state.items_per_team; ++index)
          visit(reinterpret_cast<const item_state *>(items) + index);
      }
    };
    std::uint32_t narrowest = UINT32_MAX, widest = 0;
    for_each_item([&](const item_state *item) {
      narrowest = std::min(narrowest, item->wait);
      widest = std::max(widest, item->wait);
    });
    if (narrowest == widest)
      return kind_of(narrowest) == wait_kind::root;
    std::vector<const item_state *> items;
    for_each_item([&](const item_state *item) { items.push_back(item); });
    report(explainer().skipped_barrier(items));
  }

  fault_explainer explainer() const {
    return {code, regions ? &*regions : nullptr, state.local_size, launch.kernel->dimensions};
  }

  [[noreturn]] void report(const std::string &fault) const {
    fail(errc::kernel,
         launching::formatted("kernel '%s' failed: %s", launch.kernel->name, fault.c_str()));
  }

  const checked_launch &launch;
  const cpu_code &code;
  team_plan plan;
  launch_state &state = plan.state;
  aligned_memory arguments, all_teams;
  std::optional<launch_regions> regions;

  std::mutex failure_mutex;
  std::exception_ptr failure;
  std::uint64_t first_failed_team = 0;
  std::atomic<bool> has_failed{false};
};

} // namespace

const cpu_code &code_of(const kernel_record &kernel) {
  const cpu_code *code = wants_checks() ? kernel.checked_code : kernel.unchecked_code;
  if (!code)
    fail(errc::kernel_not_supported,
         launching::formatted("cannot launch '%s': %s", kernel.name, kernel.lacks_code_because));
  return *code;
}

void execute(const checked_launch &launch) {
  if (!launch.is_empty())
    execution(launch, code_of(*launch.kernel)).run();
}

} // namespace sycl::detail::on_cpu
