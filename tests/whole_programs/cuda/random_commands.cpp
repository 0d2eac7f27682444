// Submits random commands to queues of all devices, and compares with doing them one by one.
// The argument is the seed. It prints the steps at which the two differ.
#include <sycl/sycl.hpp>

#include <random>

using namespace sycl;

// A sub-buffer begins at a multiple of `part`.
constexpr std::size_t part = 32, parts = 3, size = part * parts;
using values = std::array<unsigned, size>;

std::mt19937 dice;
std::size_t below(std::size_t limit) { return dice() % limit; }

queue any_queue() {
  const std::vector<device> devices = device::get_devices();
  const device &chosen = devices[below(2) ? 0 : below(devices.size())];
  return below(3) ? queue(chosen) : queue(chosen, property::queue::in_order());
}

// Some elements of a buffer, and of the array that says what they should be.
struct window {
  buffer<unsigned> memory;
  range<1> count;
  id<1> offset;
  unsigned *expected;

  template <class... Tags> auto in(handler &h, Tags... tags) {
    return accessor(memory, h, count, offset, tags...);
  }
};

struct tracked_buffer {
  values expected{}, initial{};
  buffer<unsigned> whole{initial.data(), size};

  window any_window(std::size_t count) {
    const std::size_t begin = below(parts) * part, offset = below(part - count + 1);
    unsigned *first = &expected[begin + offset];
    if (below(2))
      return {whole, count, begin + offset, first};
    return {buffer<unsigned>(whole, begin, part), count, offset, first};
  }
};

void mix(unsigned &to, unsigned from) { to = to * 3 + from + 1; }

event work_on_buffers(queue &q, window to, window from) {
  const std::size_t count = to.count[0], kind = below(5);
  const unsigned constant = dice();
  for (std::size_t i = 0; i < count; ++i)
    if (kind < 3)
      mix(to.expected[i], from.expected[i]);
    else
      to.expected[i] = kind == 3 ? from.expected[i] : constant;
  return q.submit([&](handler &h) {
    if (kind < 2) {
      h.parallel_for(count,
                     [a = to.in(h), b = from.in(h, read_only)](id<1> i) { mix(a[i], b[i]); });
    } else if (kind == 2) {
      h.host_task([a = to.in(h, read_write_host_task), b = from.in(h, read_only_host_task)] {
        for (std::size_t i = 0; i < a.size(); ++i)
          mix(a[i], b[i]);
      });
    } else if (kind == 3) {
      h.copy(from.in(h, read_only), to.in(h, write_only, no_init));
    } else {
      h.fill(to.in(h, write_only), constant);
    }
  });
}

// Only events order the commands on this. Every device can reach a GPU's host allocation.
struct chain {
  unsigned *value, expected = 0;
  event last;

  void extend(queue &q, unsigned step) {
    mix(expected, step);
    if (!below(4))
      last = q.ext_oneapi_submit_barrier({last});
    last = q.submit([&](handler &h) {
      h.depends_on(last);
      const auto action = [value = value, step] { mix(*value, step); };
      if (below(4))
        h.single_task(action);
      else
        h.host_task(action);
    });
  }
};

int main(int, char **arguments) {
  dice.seed(std::stoi(arguments[1]));
  std::vector<queue> queues{any_queue(), any_queue(), any_queue(), any_queue()};
  std::array<tracked_buffer, 3> buffers;
  chain usm{malloc_host<unsigned>(1, queue()), 0, {}};
  *usm.value = 0;
  event kept;

  for (unsigned step = 0; step < 600; ++step) {
    queue &q = queues[below(queues.size())];
    const std::size_t target = below(3), source = (target + 1 + below(2)) % 3;
    const std::size_t count = below(2) ? part : 1 + below(part), kind = below(40);
    window to = buffers[target].any_window(count);
    bool is_right = true;
    if (kind < 24) {
      const event done = work_on_buffers(q, to, buffers[source].any_window(count));
      kept = below(4) ? kept : done;
    } else if (kind < 32) {
      usm.extend(q, step);
    } else if (kind < 35) {
      const host_accessor found(to.memory, to.count, to.offset, read_only);
      is_right = std::equal(found.begin(), found.end(), to.expected);
    } else if (kind == 35) {
      usm.last.wait();
      is_right = *usm.value == usm.expected;
    } else if (kind == 36) {
      q.wait();
    } else if (kind == 37) {
      kept.wait();
    } else {
      q = any_queue();
    }
    if (!is_right)
      std::cout << "step " << step << "\n";
  }

  usm.last.wait();
  std::cout << (*usm.value == usm.expected);
  for (tracked_buffer &each : buffers) {
    each.whole = buffer<unsigned>(1);
    std::cout << (each.initial == each.expected);
  }
}
