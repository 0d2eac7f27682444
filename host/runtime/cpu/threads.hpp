// Spreads a pile of work over this machine's cores.
#pragma once

#include <cstddef>

namespace sycl::detail::on_cpu {

class shared_work {
public:
  // Takes from the pile until it is empty. Any one call can finish the work alone.
  virtual void take_part() noexcept = 0;

protected:
  ~shared_work() = default;
};

std::size_t usable_cores();

// Calls `take_part` on up to so many threads at once, whose stacks have room for `stack_bytes`.
void share_out(shared_work &work, std::size_t threads, std::size_t stack_bytes);

} // namespace sycl::detail::on_cpu
