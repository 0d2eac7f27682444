// The properties that a queue, a buffer or another object is given at run time.
#pragma once

#include "exception.hpp"

#include <memory>
#include <type_traits>
#include <vector>

namespace sycl {

namespace detail {

// The base of every property. Its header specializes `is_property_of` too.
struct runtime_property {};

// Text and not an address or a `typeid`, so that it works across libraries and under -fno-rtti.
template <class Property> const char *property_key() { return __PRETTY_FUNCTION__; }

} // namespace detail

template <class Property>
struct is_property : std::is_base_of<detail::runtime_property, Property> {};
template <class Property> inline constexpr bool is_property_v = is_property<Property>::value;

template <class Property, class Object> struct is_property_of : std::false_type {};
template <class Property, class Object>
inline constexpr bool is_property_of_v = is_property_of<Property, Object>::value;

class property_list {
public:
  property_list() = default;
  template <class... Properties,
            std::enable_if_t<std::conjunction_v<is_property<Properties>...>, int> = 0>
  property_list(Properties... properties) {
    (add(detail::property_key<Properties>(), new Properties(properties),
         [](void *value) { delete static_cast<Properties *>(value); }),
     ...);
  }

  template <class Property> bool has_property() const noexcept {
    return !entries.empty() && find(detail::property_key<Property>());
  }

  template <class Property> Property get_property() const {
    const void *value = find(detail::property_key<Property>());
    if (!value)
      detail::fail(errc::invalid, "the object was made without this property; ask has_property");
    return *static_cast<const Property *>(value);
  }

private:
  struct entry {
    const char *key;
    std::shared_ptr<void> value;
  };

  void add(const char *key, void *value, void (*destroy)(void *));
  const void *find(const char *key) const noexcept;

  std::vector<entry> entries;
};

} // namespace sycl
