// Takes a launch's arguments apart: events, properties and reductions, and last the kernel.
#pragma once

#include "../ext/properties.hpp"
#include "event.hpp"
#include "reduction.hpp"

namespace sycl {

class kernel;

namespace detail {

struct unnamed_kernel;

struct launch_shape {
  int dimensions = 1;
  size_t global[3] = {1, 1, 1}, local[3] = {}, offset[3] = {}; // in SYCL order
  bool has_local = false;
  launch_options options;

  launch_shape() = default;
  template <int D> explicit launch_shape(const range<D> &sizes) : dimensions(D) {
    for (int d = 0; d < D; ++d)
      global[d] = sizes[d];
  }
  template <int D>
  launch_shape(const range<D> &sizes, const range<D> &group) : launch_shape(sizes) {
    has_local = true;
    for (int d = 0; d < D; ++d)
      local[d] = group[d];
  }
  template <int D>
  explicit launch_shape(const nd_range<D> &sizes)
      : launch_shape(sizes.get_global_range(), sizes.get_local_range()) {
    for (int d = 0; d < D; ++d)
      offset[d] = sizes.get_offset()[d];
  }
};

struct command_group;

void add_dependency(command_group &group, const event &earlier);
void add_dependency(command_group &group, const std::vector<event> &earlier);
void add_reduction(command_group &group, const reduction_target &variable);
// Copies the bytes of the function object, which is all that a device gets of it.
void set_kernel(command_group &group, const kernel_slot &slot, const launch_shape &shape,
                const void *function, size_t bytes);
[[noreturn]] void refuse_kernel_object();

template <class Function>
using properties_of =
    decltype(std::declval<Function &>().get(ext::oneapi::experimental::properties_tag{}));
template <class Function, class = void> inline constexpr bool has_properties = false;
template <class Function>
inline constexpr bool has_properties<Function, std::void_t<properties_of<Function>>> =
    ext::oneapi::experimental::is_property_list_v<std::decay_t<properties_of<Function>>>;

template <class Name, kernel_form Form, int D,
          class Properties = ext::oneapi::experimental::properties<>, class... Reductions>
struct launcher;

template <class Name, kernel_form Form, int D, class... P, class... Reductions>
struct launcher<Name, Form, D, ext::oneapi::experimental::properties<P...>, Reductions...> {
  template <class... Each> using list = ext::oneapi::experimental::properties<Each...>;

  template <class Function>
  static void launch(command_group &group, launch_shape &shape, const Function &function) {
    static_assert(std::is_class_v<Function>, "a kernel is a lambda or a function object");
    if constexpr (std::is_same_v<Function, kernel>) {
      refuse_kernel_object();
    } else {
      if constexpr (has_properties<Function>) // its `get` may lack `const`
        const_cast<Function &>(function)
            .get(ext::oneapi::experimental::properties_tag{})
            .apply_to(shape.options);
      using name = std::conditional_t<std::is_same_v<Name, unnamed_kernel>, Function, Name>;
      using instance =
          sycl2ptx_instances::kernel_instance<name, Function, Form, D, list<P...>, Reductions...>;
      set_kernel(group, instance::get(), shape, std::addressof(function), sizeof(Function));
    }
  }

  template <class... More, class Next, class... Rest>
  static void launch(command_group &group, launch_shape &shape, const list<More...> &given,
                     const Next &next, const Rest &...rest) {
    given.apply_to(shape.options);
    launcher<Name, Form, D, list<P..., More...>, Reductions...>::launch(group, shape, next,
                                                                        rest...);
  }

  template <class T, class Operation, size_t Extent, bool HasIdentity, class Next, class... Rest>
  static void launch(command_group &group, launch_shape &shape,
                     const reduction_of<T, Operation, Extent, HasIdentity> &variable,
                     const Next &next, const Rest &...rest) {
    add_reduction(group, variable);
    launcher<Name, Form, D, list<P...>, Reductions...,
             reduction_kind<T, Operation, Extent, HasIdentity>>::launch(group, shape, next,
                                                                        rest...);
  }

  template <class First, class Next, class... Rest>
  static void launch(command_group &group, launch_shape &shape, const First &first,
                     const Next &next, const Rest &...rest) {
    if constexpr (std::is_convertible_v<First, id<D>>) {
      static_assert(Form == kernel_form::range, "only a range can be followed by an offset");
      for (int d = 0; d < D; ++d)
        shape.offset[d] = id<D>(first)[d];
      launcher<Name, kernel_form::moved_range, D, list<P...>, Reductions...>::launch(group, shape,
                                                                                     next, rest...);
    } else {
      add_dependency(group, first);
      launch(group, shape, next, rest...);
    }
  }
};

} // namespace detail

} // namespace sycl
