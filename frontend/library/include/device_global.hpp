// A `device_global` that kernels may change becomes a pointer parameter of each that reaches it.

namespace sycl::ext::oneapi::experimental {

template <class T, class Properties = properties<>> class device_global {
  T value;

public:
  using element_type = std::remove_extent_t<T>;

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

struct __device_global_property {};
inline constexpr __device_global_property device_image_scope{}, host_access_read{},
    host_access_write{}, host_access_read_write{}, host_access_none{};

}
