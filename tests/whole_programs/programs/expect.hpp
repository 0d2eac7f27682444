// Checks for programs whose output is one line for each topic, and one more for each failure.
#pragma once

#include <sycl/sycl.hpp>

inline void expect(bool holds, const char *text, int line) {
  if (!holds)
    std::printf("line %d fails: %s\n", line, text);
}
#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __LINE__)

#define EXPECT_ERROR(CODE, ...)                                                                    \
  try {                                                                                            \
    __VA_ARGS__;                                                                                   \
    expect(false, "it throws " #CODE, __LINE__);                                                   \
  } catch (const sycl::exception &error) {                                                         \
    expect(error.code() == sycl::errc::CODE, error.what(), __LINE__);                              \
  }

#define RUN(TOPIC, ...) (TOPIC(__VA_ARGS__), std::puts(#TOPIC))

template <class Range> bool holds(const Range &range, std::initializer_list<int> wanted) {
  return std::equal(std::begin(range), std::end(range), wanted.begin(), wanted.end());
}

inline bool is_complete(const sycl::event &asked) {
  return asked.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}
