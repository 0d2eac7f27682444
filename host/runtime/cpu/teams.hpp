// Divides a launch into teams: the work-groups that must be alive together.
#pragma once

#include "../launch.hpp"
#include "cpu_code.hpp"
#include "state.hpp"

namespace sycl::detail::on_cpu {

struct team_plan {
  launch_state state;    // but for its pointers to our own records
  std::size_t alignment; // of a team's memory
  std::size_t threads;
};

team_plan plan_teams(const checked_launch &launch, const cpu_code &code);

} // namespace sycl::detail::on_cpu
