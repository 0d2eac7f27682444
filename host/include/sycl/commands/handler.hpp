// The handler collects one command and what it depends on.
#pragma once

#include "../ext/device_global.hpp"
#include "interop_handle.hpp"
#include "launching.hpp"
#include "specialization.hpp"

namespace sycl {

enum class bundle_state { input, object, executable };
template <bundle_state State> class kernel_bundle;

class handler {
  template <class T, class P> using global = ext::oneapi::experimental::device_global<T, P>;
  using access = detail::buffer_access;
  using form = detail::kernel_form;

public:
  handler(const handler &) = delete;
  handler &operator=(const handler &) = delete;
  ~handler();

  void require(const access &placeholder);
  void depends_on(const event &earlier) { detail::add_dependency(*group, earlier); }
  void depends_on(const std::vector<event> &earlier) { detail::add_dependency(*group, earlier); }

  // Kernels. Properties and reductions stand before the function object.

  template <class Name = detail::unnamed_kernel, class... Rest>
  void single_task(const Rest &...rest) {
    launch<Name, form::single_task, 1>({}, rest...);
  }
// The dimensions are spelled out, so that a number or a list in braces can be the range.
#define SYCL2PTX_OVER_RANGE(D)                                                                     \
  template <class Name = detail::unnamed_kernel, class... Rest>                                    \
  void parallel_for(range<D> sizes, const Rest &...rest) {                                         \
    launch<Name, form::range, D>(detail::launch_shape(sizes), rest...);                            \
  }
  SYCL2PTX_OVER_RANGE(1)
  SYCL2PTX_OVER_RANGE(2)
  SYCL2PTX_OVER_RANGE(3)
#undef SYCL2PTX_OVER_RANGE
  template <class Name = detail::unnamed_kernel, int D, class... Rest>
  void parallel_for(nd_range<D> sizes, const Rest &...rest) {
    launch<Name, form::nd_range, D>(detail::launch_shape(sizes), rest...);
  }
  template <class Name = detail::unnamed_kernel, int D, class... Rest>
  void parallel_for_work_group(range<D> groups, const Rest &...rest) {
    launch<Name, form::work_groups, D>(detail::launch_shape(groups), rest...);
  }
  template <class Name = detail::unnamed_kernel, int D, class... Rest>
  void parallel_for_work_group(range<D> groups, range<D> group_size, const Rest &...rest) {
    launch<Name, form::work_groups, D>({groups, group_size}, rest...);
  }

  // Only a kernel of another language takes arguments this way.
  template <class T> void set_arg(int, T &&) { detail::refuse_kernel_object(); }
  template <class... T> void set_args(T &&...) { detail::refuse_kernel_object(); }

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable> &bundle);
  template <auto &Id> void set_specialization_constant(detail::constant_type<Id> value) {
    own_constants().set(Id, value);
  }
  template <auto &Id> detail::constant_type<Id> get_specialization_constant() {
    return own_constants().get(Id);
  }

  // Host code

  template <class Task> void host_task(Task &&task) {
    if constexpr (std::is_invocable_v<std::decay_t<Task> &>)
      set_host_task([run = shared(std::forward<Task>(task))](interop_handle) { (*run)(); },
                    task_kind::plain);
    else
      set_host_task(
          [run = shared(std::forward<Task>(task))](interop_handle native) { (*run)(native); },
          task_kind::interop);
  }
  template <class Task> void ext_codeplay_enqueue_native_command(Task &&task) {
    set_host_task(
        [run = shared(std::forward<Task>(task))](interop_handle native) { (*run)(native); },
        task_kind::native_command);
  }

  // Unified shared memory

  void memcpy(void *to, const void *from, size_t bytes);
  void memset(void *to, int value, size_t bytes);
  void prefetch(const void *memory, size_t bytes);
  void mem_advise(const void *memory, size_t bytes, int advice);
  template <class T> void copy(const T *from, T *to, size_t count) {
    memcpy(to, from, count * sizeof(T));
  }
  template <class T> void fill(void *to, const T &pattern, size_t count) {
    fill_rows(to, count * sizeof(T), std::addressof(pattern), sizeof(T), count, 1);
  }

  void ext_oneapi_memcpy2d(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                           size_t width, size_t height);
  void ext_oneapi_memset2d(void *to, size_t pitch, int value, size_t width, size_t height);
  template <class T>
  void ext_oneapi_copy2d(const T *from, size_t from_pitch, T *to, size_t to_pitch, size_t width,
                         size_t height) {
    ext_oneapi_memcpy2d(to, to_pitch * sizeof(T), from, from_pitch * sizeof(T), width * sizeof(T),
                        height);
  }
  template <class T>
  void ext_oneapi_fill2d(void *to, size_t pitch, const T &pattern, size_t width, size_t height) {
    fill_rows(to, pitch * sizeof(T), std::addressof(pattern), sizeof(T), width, height);
  }

  // Buffers

  void copy(const access &from, void *to);
  void copy(const void *from, const access &to);
  void copy(const access &from, const access &to);
  template <class T> void copy(const access &from, std::shared_ptr<T> to) {
    copy(from, to.get());
    keep_until_done(std::move(to));
  }
  template <class T> void copy(std::shared_ptr<T> from, const access &to) {
    copy(from.get(), to);
    keep_until_done(std::move(from));
  }
  template <class T, int D, access_mode Mode, target Target, sycl::access::placeholder Placeholder>
  void fill(const accessor<T, D, Mode, Target, Placeholder> &to,
            const detail::undeduced<T> &value) {
    fill_elements(to, std::addressof(value));
  }
  void update_host(const access &data);

  // Device globals

  template <class T, class P>
  void memcpy(global<T, P> &to, const void *from, size_t bytes = sizeof(T), size_t offset = 0) {
    memcpy(part_of_global(&to, sizeof(T), offset, bytes), from, bytes);
  }
  template <class T, class P>
  void memcpy(void *to, const global<T, P> &from, size_t bytes = sizeof(T), size_t offset = 0) {
    memcpy(to, part_of_global(&from, sizeof(T), offset, bytes), bytes);
  }
  template <class T, class P, class Element = std::remove_all_extents_t<T>>
  void copy(const std::remove_all_extents_t<T> *from, global<T, P> &to,
            size_t count = sizeof(T) / sizeof(Element), size_t first = 0) {
    memcpy(to, from, count * sizeof(Element), first * sizeof(Element));
  }
  template <class T, class P, class Element = std::remove_all_extents_t<T>>
  void copy(const global<T, P> &from, std::remove_all_extents_t<T> *to,
            size_t count = sizeof(T) / sizeof(Element), size_t first = 0) {
    memcpy(to, from, count * sizeof(Element), first * sizeof(Element));
  }

  // Later commands of the queue wait for all earlier ones, or for these events.
  void ext_oneapi_barrier();
  void ext_oneapi_barrier(const std::vector<event> &earlier);

private:
  friend class queue;
  friend void detail::require_access(handler &, const access &);

  enum class task_kind { plain, interop, native_command };

  explicit handler(const queue &owner);
  handler &after(detail::events_before earlier);
  event submit();

  template <class Name, form Form, int D, class... Rest>
  void launch(detail::launch_shape shape, const Rest &...rest) {
    detail::launcher<Name, Form, D>::launch(*group, shape, rest...);
  }
  // A `std::function` could not hold a task that can only be moved.
  template <class Task> static auto shared(Task &&task) {
    return std::make_shared<std::decay_t<Task>>(std::forward<Task>(task));
  }

  void set_host_task(std::function<void(interop_handle)> task, task_kind kind);
  void fill_rows(void *to, size_t pitch, const void *pattern, size_t pattern_bytes, size_t width,
                 size_t height);
  void fill_elements(const access &to, const void *value);
  void keep_until_done(std::shared_ptr<const void> memory);
  void *part_of_global(const void *variable, size_t whole, size_t offset, size_t bytes);
  detail::constant_values &own_constants();

  detail::command_group *group;
};

} // namespace sycl
