// The order of commands, and what happens to their errors. A wrong wait makes this program hang.
#include "expect.hpp"

#include <future>
#include <malloc.h>
#include <random>
#include <thread>

using namespace sycl;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr int long_run = 10'000;
#else
constexpr int long_run = 1'000'000;
#endif

template <class Task> event on_host(queue &q, Task task, const std::vector<event> &after = {}) {
  return q.submit([&](handler &h) {
    h.depends_on(after);
    h.host_task(std::move(task));
  });
}

// A host task that ends when it is told to.
struct gate {
  std::promise<void> opened;
  event task;
  explicit gate(queue &q) : task(on_host(q, [signal = opened.get_future()] { signal.wait(); })) {}
  void open() { opened.set_value(); }
};

void held_commands(queue &q) {
  int *values = malloc_host<int>(3, q);
  gate closed(q);
  const event held = q.fill(values, 1, 1, closed.task);
  q.fill(values + 1, 2, 1).wait();
  on_host(q, [=] { values[2] = 3; }).wait();
  EXPECT(!is_complete(held) && !q.khr_empty() && held.get_wait_list() == std::vector{closed.task});
  { // This buffer has no memory of the program's, so it need not wait.
    buffer<int> scratch(4);
    q.submit([&](handler &h) {
      h.depends_on(held);
      h.fill(accessor(scratch, h), 0);
    });
  }
  const event barrier = q.ext_oneapi_submit_barrier(), behind = q.copy(values, values + 1, 1);
  EXPECT(!is_complete(barrier) && !is_complete(behind));
  closed.open();
  behind.wait();
  EXPECT(is_complete(held) && values[1] == 1 && values[2] == 3);

  const event unheld = q.fill(values, 4, 1);
  q.ext_oneapi_submit_barrier();
  q.copy(values, values + 1, 1);
  q.wait();
  EXPECT(values[1] == 4 && is_complete(unheld) && is_complete(event()) && q.khr_empty());

  queue ordered(property::queue::in_order{});
  gate first(ordered);
  ordered.fill(values, 5, 1);
  on_host(ordered, [=] { values[0] *= 2; });
  const event last = ordered.copy(values, values + 1, 1);
  EXPECT(ordered.is_in_order() && ordered.ext_oneapi_get_last_event() == last);
  first.open();
  q.copy(values + 1, values + 2, 1, last).wait();
  EXPECT(values[2] == 10);
  free(values, q);
}

// As with CUDA, `free` waits for the device.
void early_free(queue &q) {
  constexpr size_t bytes = 1 << 20;
  char *memory = malloc_device<char>(bytes, q);
  const event filled = q.memset(memory, 1, bytes);
  free(memory, q);
  EXPECT(is_complete(filled));
}

void buffers_in_tasks(queue &q) {
  int value = 0;
  std::optional<buffer<int>> captured(std::in_place, &value, 1);
  gate closed(q);
  const event task = q.submit([&](handler &h) {
    h.depends_on(closed.task);
    h.host_task([last_copy = *captured, data = accessor(*captured, h)] { data[0] = 1; });
  });
  captured.reset();
  closed.open();
  task.wait();
  EXPECT(value == 1);
}

void profiling(queue &q) {
  using namespace info::event_profiling;
  queue timed(property::queue::enable_profiling{});
  buffer<int> data(1);
  std::optional<host_accessor<int>> holder(data);
  const event held = timed.fill(accessor(data), 1);
  const std::uint64_t submitted = held.get_profiling_info<command_submit>();
  const event meanwhile = on_host(timed, [] {});
  const std::uint64_t released = meanwhile.get_profiling_info<command_end>();
  holder.reset();
  EXPECT(submitted <= meanwhile.get_profiling_info<command_submit>() && submitted <= released);
  EXPECT(submitted <= held.get_profiling_info<command_start>());
  EXPECT(held.get_profiling_info<command_start>() <= held.get_profiling_info<command_end>());
  EXPECT(submitted == held.get_profiling_info<command_submit>());
  EXPECT_ERROR(invalid, on_host(q, [] {}).get_profiling_info<command_end>());
}

void errors(queue &q) {
  std::vector<int> of_queue, of_context;
  const auto collect = [](std::vector<int> &caught) {
    return [&](exception_list thrown) {
      for (const std::exception_ptr &each : thrown)
        try {
          std::rethrow_exception(each);
        } catch (int number) {
          caught.push_back(number);
        }
    };
  };
  const auto throwing = [](queue &to, int number) { return on_host(to, [=] { throw number; }); };
  const context shared(q.get_device(), collect(of_context));
  {
    queue own(shared, q.get_device(), collect(of_queue)), inheriting(shared, q.get_device());
    const event failed = throwing(own, 1);
    failed.wait();
    EXPECT(of_queue.empty());
    failed.wait_and_throw();
    own.wait_and_throw();
    EXPECT(holds(of_queue, {1}));
    throwing(inheriting, 2);
    inheriting.wait_and_throw();
    throwing(own, 3).wait();
  }
  EXPECT(holds(of_queue, {1, 3}) && holds(of_context, {2}));

  int attempts = 0;
  const auto fails_once = [&](handler &) {
    if (attempts++ == 0)
      throw exception(errc::runtime);
  };
  q.submit(fails_once, queue()).wait();
  EXPECT(attempts == 2);
}

void threads(queue &q) {
  constexpr int count = 4, rounds = 20;
  buffer<int> total(1);
  q.fill(accessor(total), 0);
  int *marks = malloc_host<int>(count, q);
  std::vector<std::thread> all;
  for (int number = 0; number < count; ++number)
    all.emplace_back([&, number] {
      for (int round = 1; round <= rounds; ++round) {
        q.submit([&](handler &h) { h.host_task([sum = accessor(total, h)] { ++sum[0]; }); });
        q.copy(accessor(total, read_only), marks + number).wait();
        ++host_accessor(total)[0];
        q.fill(marks + number, round, 1);
        q.wait();
        EXPECT(marks[number] == round);
      }
    });
  for (std::thread &each : all)
    each.join();
  EXPECT(host_accessor(total)[0] == 2 * count * rounds);
  free(marks, q);
}

// Random commands on overlapping sub-buffers must give what they give one after the other.
void random_commands(queue &q) {
  constexpr size_t size = 16;
  std::vector<int> model(size), data(size);
  std::vector<queue> queues{q, queue(property::queue::in_order{})};
  for (const device &each : device::get_devices())
    queues.emplace_back(each);
  std::mt19937 random(1);
  {
    buffer whole(data);
    for (int step = 1; step <= 300; ++step) {
      const size_t count = 1 + random() % (size / 2), first = random() % (size / 2 - count + 1);
      const size_t second = size / 2 + random() % (size / 2 - count + 1);
      const auto [from, to] = random() % 2 ? std::pair(first, second) : std::pair(second, first);
      buffer<int> source(whole, from, count), target(whole, to, count);
      queue &chosen = queues[random() % queues.size()];
      switch (random() % 8) {
      case 0:
        chosen.fill(accessor(target), step);
        std::fill_n(&model[to], count, step);
        break;
      case 1:
        chosen.submit([&](handler &h) {
          h.host_task([=, all = accessor(whole, h)] { all[step % size] += step; });
        });
        model[step % size] += step;
        break;
      case 2:
        EXPECT(
            std::equal(&model[to], &model[to] + count, host_accessor(target, read_only).begin()));
        break;
      default:
        chosen.copy(accessor(source, read_only), accessor(target, write_only));
        std::copy_n(&model[from], count, &model[to]);
      }
    }
  }
  EXPECT(data == model);
}

void long_chains(queue &q) {
  const int count = q.get_device().is_cpu() ? long_run : 100; // the GPU may be simulated
  int *value = malloc_host<int>(1, q);
  gate closed(q);
  event last = closed.task;
  for (int step = 0; step < count / 10; ++step)
    last = q.fill(value, step, 1, last);
  closed.open();
  last.wait();
  EXPECT(*value == count / 10 - 1);

  buffer<int> only_read(1);
  q.fill(accessor(only_read), 1);
  const size_t before = mallinfo2().uordblks;
  size_t most = before;
  for (int step = 0; step < count; ++step) {
    last = q.submit([&](handler &h) {
      const accessor unused(only_read, h, read_only);
      if (step < count / 2)
        h.depends_on(last);
    });
    if (step % 50'000 == 0)
      most = std::max(most, mallinfo2().uordblks);
  }
  q.wait();
  EXPECT(std::max(most, mallinfo2().uordblks) - before < 16 << 20);
  free(value, q);
}

// It is made before the runtime starts, and so ends after what the runtime does at exit.
struct outlives_main {
  int value = 0;
  std::optional<queue> owner;
  std::optional<buffer<int>> data;

  ~outlives_main() {
    owner->fill(accessor(*data), 2);
    data.reset();
    on_host(*owner, [written = value] { std::printf("written back at exit: %d\n", written); });
  }
} holder;

int main() {
  queue &q = holder.owner.emplace();
  RUN(held_commands, q);
  RUN(early_free, q);
  RUN(buffers_in_tasks, q);
  RUN(profiling, q);
  RUN(errors, q);
  RUN(threads, q);
  RUN(random_commands, q);
  RUN(long_chains, q);
  const event filled = q.fill(accessor(holder.data.emplace(&holder.value, 1)), 1);
  on_host(q, [] { std::puts("finished without a wait"); }, {filled});
}
