// Says what went wrong in a kernel on the CPU, in the user's lines and SYCL's order.
#pragma once

#include "regions.hpp"

namespace sycl::detail::on_cpu {

struct fault_explainer {
  const cpu_code &code;
  const launch_regions *regions; // with checks
  triple block;
  std::size_t dimensions;

  // `printf_problem` is why this thread's printf failed, if it did.
  std::string fault_of(const worker_state &worker, const std::string &printf_problem) const;
  // The items all had to meet, and are in linear order.
  std::string skipped_barrier(const std::vector<const item_state *> &all) const;

private:
  std::string deed(const worker_state &worker, const std::string &printf_problem) const;
  std::string bad_access(const worker_state &worker) const;
  std::string absentees(const std::vector<const item_state *> &items, std::uint32_t wait) const;
  std::string culprit(const worker_state &worker) const;
  std::string global_id(const item_state &item) const;
  std::string point(const sizes &padded) const;
  const char *site(std::uint32_t site_or_wait) const;
  std::string place(std::uint32_t site_or_wait) const;
};

} // namespace sycl::detail::on_cpu
