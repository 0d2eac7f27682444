// The base of every SYCL object whose copies refer to one thing.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

namespace sycl::detail {

// `State` may be incomplete. The runtime reaches it through `state_of(object)`.
template <class Object, class State> class handle {
public:
  friend bool operator==(const Object &a, const Object &b) { return state_of(a) == state_of(b); }
  friend bool operator!=(const Object &a, const Object &b) { return state_of(a) != state_of(b); }
  friend const std::shared_ptr<State> &state_of(const handle &object) { return object.state; }

protected:
  handle() = default;
  explicit handle(std::shared_ptr<State> shared) : state(std::move(shared)) {}

  std::shared_ptr<State> state;
};

// Chooses the constructor by which the runtime makes an object from its state.
struct from_state {};

// The base of each handle's `std::hash`.
struct handle_hash {
  template <class Object, class State>
  std::size_t operator()(const handle<Object, State> &object) const noexcept {
    return std::hash<State *>()(state_of(object).get());
  }
};

} // namespace sycl::detail
