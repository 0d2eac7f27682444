// A queue takes commands for one device. Each shortcut does what the handler's function of that
// name does, after the events that it is given.
#pragma once

#include "../platform/selectors.hpp"
#include "handler.hpp"

#include <optional>

namespace sycl {

namespace property::queue {
struct enable_profiling : detail::runtime_property {};
struct in_order : detail::runtime_property {};
} // namespace property::queue

// Hints, which change nothing.
namespace ext::oneapi::property::queue {
struct discard_events : sycl::detail::runtime_property {};
struct priority_low : sycl::detail::runtime_property {};
struct priority_normal : sycl::detail::runtime_property {};
struct priority_high : sycl::detail::runtime_property {};
} // namespace ext::oneapi::property::queue

namespace detail {
struct queue_state;
}

class queue : public detail::handle<queue, detail::queue_state> {
  template <class T, class P> using global = ext::oneapi::experimental::device_global<T, P>;
  using access = detail::buffer_access;
  using events = const std::vector<event> &;
  using list = const property_list &;

public:
  queue() : queue(device()) {}
  explicit queue(list given) : queue(device(), given) {}
  explicit queue(const async_handler &on_error, list given = {})
      : queue(device(), on_error, given) {}
  explicit queue(const device &target, list given = {});
  explicit queue(const device &target, const async_handler &on_error, list given = {});
  explicit queue(const context &owner, const device &target, list given = {});
  explicit queue(const context &owner, const device &target, const async_handler &on_error,
                 list given = {});

  template <class Selector, detail::if_device_selector<Selector> = 0>
  explicit queue(const Selector &selector, list given = {}) : queue(device(selector), given) {}
  template <class Selector, detail::if_device_selector<Selector> = 0>
  explicit queue(const Selector &selector, const async_handler &on_error, list given = {})
      : queue(device(selector), on_error, given) {}
  template <class Selector, detail::if_device_selector<Selector> = 0>
  explicit queue(const context &owner, const Selector &selector, list given = {})
      : queue(owner, device(selector), given) {}
  template <class Selector, detail::if_device_selector<Selector> = 0>
  explicit queue(const context &owner, const Selector &selector, const async_handler &on_error,
                 list given = {})
      : queue(owner, device(selector), on_error, given) {}
  // SYCL 1.2.1 converts a selector to a queue.
  queue(const device_selector &selector) : queue(selector.select_device()) {}

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const;
  bool is_host() const { return false; }

  template <class Question> typename Question::return_type get_info() const {
    return Question::of(*this);
  }
  template <class Question> typename Question::return_type get_backend_info() const {
    return Question::of(*this);
  }
  template <class Property> bool has_property() const noexcept {
    return given_properties().has_property<Property>();
  }
  template <class Property> Property get_property() const {
    return given_properties().get_property<Property>();
  }

  void wait() const;
  void wait_and_throw() const;
  void throw_asynchronous() const;

  bool khr_empty() const;
  bool ext_oneapi_empty() const { return khr_empty(); }
  // Every command starts as soon as it can, so there is nothing to flush.
  void khr_flush() const {}
  void ext_oneapi_prod() const {}
  std::optional<event> ext_oneapi_get_last_event() const;

  template <class Function> event submit(Function &&describe) const {
    handler group(*this);
    describe(group);
    return group.submit();
  }
  template <class Function> event submit(Function &&describe, const queue &fallback) const {
    try {
      return submit(describe);
    } catch (const exception &) {
      return fallback.submit(describe);
    }
  }

  // Kernels. Events, properties and reductions stand before the function object. The overloads
  // that name a vector of events let it be a list in braces.

#define SYCL2PTX_SUBMIT(...)                                                                       \
  handler group(*this);                                                                            \
  group.__VA_ARGS__;                                                                               \
  return group.submit();

  template <class Name = detail::unnamed_kernel, class... Rest>
  event single_task(const Rest &...rest) const {
    SYCL2PTX_SUBMIT(single_task<Name>(rest...))
  }
  template <class Name = detail::unnamed_kernel, class... Rest>
  event single_task(events after,
                    const Rest &...rest) const {SYCL2PTX_SUBMIT(single_task<Name>(after, rest...))}
#define SYCL2PTX_OVER(RANGE, ...)                                                                  \
  template <class Name = detail::unnamed_kernel, __VA_ARGS__>                                      \
  event parallel_for(RANGE sizes, const Rest &...rest) const {                                     \
    SYCL2PTX_SUBMIT(parallel_for<Name>(sizes, rest...))                                            \
  }                                                                                                \
  template <class Name = detail::unnamed_kernel, __VA_ARGS__>                                      \
  event parallel_for(RANGE sizes, events after, const Rest &...rest)                               \
      const {SYCL2PTX_SUBMIT(parallel_for<Name>(sizes, after, rest...))}
  SYCL2PTX_OVER(range<1>, class... Rest) SYCL2PTX_OVER(range<2>, class... Rest)
      SYCL2PTX_OVER(range<3>, class... Rest) SYCL2PTX_OVER(nd_range<D>, int D, class... Rest)
#undef SYCL2PTX_OVER

      // Memory. The last argument is nothing, an event or a vector of events.

      event
      memcpy(void *to, const void *from, size_t bytes, detail::events_before after = {}) const;
  event memset(void *to, int value, size_t bytes, detail::events_before after = {}) const;
  event prefetch(const void *memory, size_t bytes, detail::events_before after = {}) const;
  event mem_advise(const void *memory, size_t bytes, int advice,
                   detail::events_before after = {}) const;
  template <class T>
  event copy(const T *from, T *to, size_t count, detail::events_before after = {}) const {
    return memcpy(to, from, count * sizeof(T), after);
  }
  template <class T>
  event fill(void *to, const T &pattern, size_t count, detail::events_before after = {}) const {
      SYCL2PTX_SUBMIT(after(after).fill(to, pattern, count))}

  event ext_oneapi_memcpy2d(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                            size_t width, size_t height, detail::events_before after = {}) const;
  event ext_oneapi_memset2d(void *to, size_t pitch, int value, size_t width, size_t height,
                            detail::events_before after = {}) const;
  template <class T>
  event ext_oneapi_copy2d(const T *from, size_t from_pitch, T *to, size_t to_pitch, size_t width,
                          size_t height, detail::events_before after = {}) const {
    SYCL2PTX_SUBMIT(after(after).ext_oneapi_copy2d(from, from_pitch, to, to_pitch, width, height))
  }
  template <class T>
  event ext_oneapi_fill2d(void *to, size_t pitch, const T &pattern, size_t width, size_t height,
                          detail::events_before after = {}) const {
      SYCL2PTX_SUBMIT(after(after).ext_oneapi_fill2d(to, pitch, pattern, width, height))}

  // Placeholder accessors, which the handler's functions require by themselves

  event copy(const access &from, void *to) const {SYCL2PTX_SUBMIT(copy(from, to))} event
      copy(const void *from, const access &to) const {SYCL2PTX_SUBMIT(copy(from, to))} event
      copy(const access &from, const access &to) const {
    SYCL2PTX_SUBMIT(copy(from, to))
  }
  template <class T> event copy(const access &from, std::shared_ptr<T> to) const {
    SYCL2PTX_SUBMIT(copy(from, std::move(to)))
  }
  template <class T> event copy(std::shared_ptr<T> from, const access &to) const {
    SYCL2PTX_SUBMIT(copy(std::move(from), to))
  }
  template <class T, int D, access_mode Mode, target Target, sycl::access::placeholder Placeholder>
  event fill(const accessor<T, D, Mode, Target, Placeholder> &to,
             const detail::undeduced<T> &value) const {SYCL2PTX_SUBMIT(fill(to, value))} event
      update_host(const access &data) const {
    SYCL2PTX_SUBMIT(update_host(data))
  }

  // Device globals

  template <class T, class P>
  event memcpy(global<T, P> &to, const void *from, size_t bytes = sizeof(T), size_t offset = 0,
               detail::events_before after = {}) const {
    SYCL2PTX_SUBMIT(after(after).memcpy(to, from, bytes, offset))
  }
  template <class T, class P>
  event memcpy(void *to, const global<T, P> &from, size_t bytes = sizeof(T), size_t offset = 0,
               detail::events_before after = {}) const {
    SYCL2PTX_SUBMIT(after(after).memcpy(to, from, bytes, offset))
  }
  template <class T, class P, class Element = std::remove_all_extents_t<T>>
  event copy(const std::remove_all_extents_t<T> *from, global<T, P> &to,
             size_t count = sizeof(T) / sizeof(Element), size_t first = 0,
             detail::events_before after = {}) const {
    SYCL2PTX_SUBMIT(after(after).copy(from, to, count, first))
  }
  template <class T, class P, class Element = std::remove_all_extents_t<T>>
  event copy(const global<T, P> &from, std::remove_all_extents_t<T> *to,
             size_t count = sizeof(T) / sizeof(Element), size_t first = 0,
             detail::events_before after = {}) const {
      SYCL2PTX_SUBMIT(after(after).copy(from, to, count, first))}

  event ext_oneapi_submit_barrier() const {SYCL2PTX_SUBMIT(ext_oneapi_barrier())} event
      ext_oneapi_submit_barrier(events after) const {
    SYCL2PTX_SUBMIT(ext_oneapi_barrier(after))
  }
#undef SYCL2PTX_SUBMIT

private:
  const property_list &given_properties() const noexcept;
};

namespace info::queue {
struct context {
  using return_type = sycl::context;
  static return_type of(const sycl::queue &asked) { return asked.get_context(); }
};
struct device {
  using return_type = sycl::device;
  static return_type of(const sycl::queue &asked) { return asked.get_device(); }
};
} // namespace info::queue

template <> struct is_property_of<property::queue::enable_profiling, queue> : std::true_type {};
template <> struct is_property_of<property::queue::in_order, queue> : std::true_type {};

} // namespace sycl

template <> struct std::hash<sycl::queue> : sycl::detail::handle_hash {};
