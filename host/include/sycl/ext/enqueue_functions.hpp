// DPC++'s free functions that submit a command. Most take a queue or a handler.
#pragma once

#include "../commands/queue.hpp"

namespace sycl::ext::oneapi::experimental {

template <auto *Function> struct kernel_function_s {};
template <auto *Function> inline constexpr kernel_function_s<Function> kernel_function{};

} // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

template <class Where>
using when_takes_commands = when<std::is_same_v<std::decay_t<Where>, queue> ||
                                 std::is_same_v<std::decay_t<Where>, handler>>;

template <class Signature, class Indices> struct free_caller;
template <class... Parameters, size_t... Index>
struct free_caller<void(Parameters...), std::index_sequence<Index...>> {
  template <auto *Function>
  static free_call<Function, free_argument<Index, Parameters>...> with(Parameters... arguments) {
    return {{arguments}...};
  }
};
template <class... Parameters>
free_caller<void(Parameters...), std::index_sequence_for<Parameters...>>
caller_of(void (*)(Parameters...));

// Hands `launch` the reductions and then the function object. The free functions take them in the
// other order, or take a free function and its arguments.
template <class Launch, class Function, class... Reductions>
void with_kernel(Launch launch, const Function &function, const Reductions &...reductions) {
  launch(reductions..., function);
}
template <class Launch, auto *Function, class... Arguments>
void with_kernel(Launch launch, const ext::oneapi::experimental::kernel_function_s<Function> &,
                 const Arguments &...arguments) {
  launch(decltype(caller_of(Function))::template with<Function>(arguments...));
}

} // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

template <class Function> void submit(const queue &to, Function &&describe) { to.submit(describe); }
template <class Function> event submit_with_event(const queue &to, Function &&describe) {
  return to.submit(describe);
}
template <class... P, class Function>
void submit(const queue &to, properties<P...>, Function &&describe) {
  to.submit(describe);
}
template <class... P, class Function>
event submit_with_event(const queue &to, properties<P...>, Function &&describe) {
  return to.submit(describe);
}

#define SYCL2PTX_WHERE class Where, sycl::detail::when_takes_commands<Where> = 0
#define SYCL2PTX_NAME class Name = sycl::detail::unnamed_kernel

template <SYCL2PTX_NAME, SYCL2PTX_WHERE, class... Rest>
void single_task(Where &&where, const Rest &...rest) {
  sycl::detail::with_kernel([&](const auto &...all) { where.template single_task<Name>(all...); },
                            rest...);
}

#define SYCL2PTX_LAUNCH(FUNCTION, RANGE)                                                           \
  template <SYCL2PTX_NAME, SYCL2PTX_WHERE, int D, class Properties, class... Rest>                 \
  void FUNCTION(Where &&where, const launch_config<RANGE<D>, Properties> &config,                  \
                const Rest &...rest) {                                                             \
    sycl::detail::with_kernel(                                                                     \
        [&](const auto &...all) {                                                                  \
          where.template parallel_for<Name>(config.extent, config.given, all...);                  \
        },                                                                                         \
        rest...);                                                                                  \
  }                                                                                                \
  template <SYCL2PTX_NAME, SYCL2PTX_WHERE, int D, class... Rest>                                   \
  void FUNCTION(Where &&where, const RANGE<D> &sizes, const Rest &...rest) {                       \
    FUNCTION<Name>(where, launch_config<RANGE<D>>(sizes), rest...);                                \
  }
SYCL2PTX_LAUNCH(parallel_for, range)
SYCL2PTX_LAUNCH(nd_launch, nd_range)
#undef SYCL2PTX_LAUNCH

template <SYCL2PTX_WHERE> void memcpy(Where &&where, void *to, const void *from, size_t bytes) {
  where.memcpy(to, from, bytes);
}
template <class T, SYCL2PTX_WHERE> void copy(Where &&where, const T *from, T *to, size_t count) {
  where.copy(from, to, count);
}
template <SYCL2PTX_WHERE> void memset(Where &&where, void *to, int value, size_t bytes) {
  where.memset(to, value, bytes);
}
template <class T, SYCL2PTX_WHERE> void fill(Where &&where, T *to, const T &pattern, size_t count) {
  where.fill(to, pattern, count);
}
template <SYCL2PTX_WHERE> void prefetch(Where &&where, const void *memory, size_t bytes) {
  where.prefetch(memory, bytes);
}
template <SYCL2PTX_WHERE>
void mem_advise(Where &&where, const void *memory, size_t bytes, int advice) {
  where.mem_advise(memory, bytes, advice);
}
#undef SYCL2PTX_NAME
#undef SYCL2PTX_WHERE

inline void barrier(handler &group) { group.ext_oneapi_barrier(); }
inline void barrier(const queue &in) { in.ext_oneapi_submit_barrier(); }
inline void partial_barrier(handler &group, const std::vector<event> &earlier) {
  group.ext_oneapi_barrier(earlier);
}
inline void partial_barrier(const queue &in, const std::vector<event> &earlier) {
  in.ext_oneapi_submit_barrier(earlier);
}

} // namespace sycl::ext::oneapi::experimental
