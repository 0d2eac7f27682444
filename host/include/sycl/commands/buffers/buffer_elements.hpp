// The constructors and deduction guides that `accessor` and `host_accessor` share.
#pragma once

#include "buffer.hpp"
#include "elements.hpp"

namespace sycl::detail {

class in_buffer : public buffer_access {
public:
  bool is_placeholder() const { return lacks_handler; }

  template <class Property> bool has_property() const noexcept {
    return std::is_same_v<Property, property::no_init> && has_no_init;
  }
  template <class Property> Property get_property() const {
    return (has_no_init ? property_list(no_init) : property_list()).get_property<Property>();
  }

protected:
  void start_without_handler() { lacks_handler = true; }

  void *array_start() const {
    return buffer_bytes ? static_cast<host_copy *>(storage)->host_memory + byte_offset : nullptr;
  }
  size_t box_size(int d) const { return access_range[d]; }
  size_t array_size(int d) const { return buffer_range[d]; }
  size_t box_offset(int d) const { return access_offset[d]; }
  std::uint64_t serial_number() const { return serial; }
};

// Without a handler, it holds the buffer's data on the host for as long as any copy lives.
class held_on_host : public in_buffer {
protected:
  void start_without_handler() { hold = acquire_on_host(*this); }

private:
  std::shared_ptr<void> hold;
};

// Any tag of this mode converts to it.
template <access_mode Mode> struct tag_for {
  template <target Target> tag_for(mode_target_tag_t<Mode, Target>) {}
};

template <class Place, class T, int D, access_mode Mode, bool IsForHost,
          class Element = plain_element<accessed_type<T, Mode>>>
class buffer_elements : public elements<Place, accessed_type<T, Mode>, D, Element> {
  static_assert(!std::is_const_v<T> || Mode == access_mode::read,
                "an accessor of const elements can only read");

  static constexpr int rank = at_least_one<D>;
  using source = const typed_buffer<std::remove_const_t<T>, rank> &;
  using sizes = range<rank>;
  using tag = tag_for<Mode>;
  using list = const property_list &;

  static sizes all_of(source from) {
    if constexpr (D == 0)
      return from.size() ? 1 : 0;
    else
      return from.get_range();
  }

  buffer_elements(handler *group, source from, sizes box, id<rank> offset, list given) {
    for (int d = 0; d < rank; ++d) {
      this->access_range[d] = box[d];
      this->buffer_range[d] = from.get_range()[d];
      this->access_offset[d] = offset[d];
    }
    this->dimensions = rank;
    this->element_bytes = sizeof(T);
    this->is_for_host = IsForHost;
    this->attach(*state_of(from), Mode, given);
    if (group)
      require_access(*group, *this);
    else
      this->start_without_handler();
  }

public:
  buffer_elements() = default;

// Each form comes with a tag and without. They are spelled out, so that arguments may be in braces.
#define SYCL2PTX_FORM(GROUP, BOX, OFFSET, ...)                                                     \
  buffer_elements(__VA_ARGS__, list given = {})                                                    \
      : buffer_elements(GROUP, from, BOX, OFFSET, given) {}                                        \
  buffer_elements(__VA_ARGS__, tag, list given = {})                                               \
      : buffer_elements(GROUP, from, BOX, OFFSET, given) {}
  SYCL2PTX_FORM(nullptr, all_of(from), {}, source from)
  SYCL2PTX_FORM(nullptr, box, {}, source from, sizes box)
  SYCL2PTX_FORM(nullptr, box, offset, source from, sizes box, id<rank> offset)
  SYCL2PTX_FORM(&group, all_of(from), {}, source from, handler &group)
  SYCL2PTX_FORM(&group, box, {}, source from, handler &group, sizes box)
  SYCL2PTX_FORM(&group, box, offset, source from, handler &group, sizes box, id<rank> offset)
#undef SYCL2PTX_FORM
};

// Whether an accessor converts to one that is the same, or that only reads.
template <class From, access_mode FromMode, class To, access_mode ToMode>
inline constexpr bool access_converts =
    std::is_same_v<const From, const To> &&
    (FromMode == ToMode || (FromMode == access_mode::read_write && ToMode == access_mode::read));

} // namespace sycl::detail

// `TAGGED()` is the result where a tag gives `Mode` and `Target`.
#define SYCL2PTX_GUIDE(NAME, TAGGED, ...)                                                          \
  template <class T, int D, class A>                                                               \
  NAME(const buffer<T, D, A> &, __VA_ARGS__ const property_list & = {}) -> NAME<T, D>;             \
  template <class T, int D, class A, access_mode Mode, target Target>                              \
  NAME(const buffer<T, D, A> &, __VA_ARGS__ mode_target_tag_t<Mode, Target>,                       \
       const property_list & = {})                                                                 \
      ->TAGGED();
#define SYCL2PTX_GUIDES(NAME, TAGGED)                                                              \
  SYCL2PTX_GUIDE(NAME, TAGGED, )                                                                   \
  SYCL2PTX_GUIDE(NAME, TAGGED, detail::undeduced<range<D>>, )                                      \
  SYCL2PTX_GUIDE(NAME, TAGGED, detail::undeduced<range<D>>, detail::undeduced<id<D>>, )            \
  SYCL2PTX_GUIDE(NAME, TAGGED, handler &, )                                                        \
  SYCL2PTX_GUIDE(NAME, TAGGED, handler &, detail::undeduced<range<D>>, )                           \
  SYCL2PTX_GUIDE(NAME, TAGGED, handler &, detail::undeduced<range<D>>, detail::undeduced<id<D>>, )
