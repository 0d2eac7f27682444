// A `device_global` that kernels may change becomes a pointer parameter of each that reaches it.

namespace sycl::ext::oneapi::experimental {

template <class T, class Properties = properties<>> class device_global {
  T value;

public:
  using element_type = std::remove_extent_t<T>;

  template <class Key> static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <class Key> static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }

  constexpr device_global() : value{} {}
  template <class... Values>
  explicit constexpr device_global(Values... values)
      : value{static_cast<element_type>(values)...} {}
  device_global(const device_global&) = delete;

  T& get() { return value; }
  constexpr const T& get() const { return value; }
  operator T&() { return value; }
  constexpr operator const T&() const { return value; }
  device_global& operator=(const T& other) { return value = other, *this; }
  auto& operator[](long index) { return value[index]; }
  constexpr auto& operator[](long index) const { return value[index]; }
  auto operator->() { return value; }
#define POINTER(CONST) \
  template <access::decorated Decorated> auto get_multi_ptr() CONST { \
    return multi_ptr<CONST T, access::address_space::global_space, Decorated>(&value); \
  }
  POINTER() POINTER(const)
};

struct device_image_scope_key {
  static constexpr int __rank = 20;
  using value_t = __setting<device_image_scope_key>;
};
inline constexpr device_image_scope_key::value_t device_image_scope{};

enum class host_access_enum { read, write, read_write, none };
struct host_access_key {
  static constexpr int __rank = 21;
  template <host_access_enum Access>
  using value_t = __setting<host_access_key, host_access_enum, Access>;
};
template <host_access_enum Access> inline constexpr host_access_key::value_t<Access> host_access{};
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write = host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

}
