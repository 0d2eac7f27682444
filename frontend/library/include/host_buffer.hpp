// Host declarations that give an accessor its type.

namespace sycl {

template <access_mode Mode, target Target> struct mode_target_tag_t {};
template <access_mode Mode> using mode_tag_t = mode_target_tag_t<Mode, target::device>;
inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer> read_constant{};

namespace property {
struct no_init {};
namespace reduction {
struct initialize_to_identity {};
}
}
inline constexpr property::no_init no_init{};
inline constexpr property::no_init noinit{};

template <class T> class buffer_allocator {};

template <class T, int D = 1, access_mode Mode = access_mode::read_write> class host_accessor {
public:
  host_accessor(__anything, ...);
  size_t size() const;
  range<D> get_range() const;
  T* get_pointer() const;
  T& operator[](id<D>) const;
};
template <class T, int D, class A> host_accessor(buffer<T, D, A>&, ...) -> host_accessor<T, D>;

template <class T, int D = 1, class Allocator = buffer_allocator<T>> class buffer {
public:
  using value_type = T;
  using reference = T&;

  buffer(__anything, ...);

  range<D> get_range() const;
  size_t size() const;
  size_t byte_size() const;
  size_t get_count() const;
  size_t get_size() const;
  host_accessor<T, D> get_host_access(...);
  template <class U, int N = D> buffer<U, N> reinterpret(...) const;

  template <access_mode Mode = __default_mode<T>, target Target = target::device>
  accessor<T, D, Mode, Target> get_access(...);
#define TAGGED(...) \
  template <access_mode Mode, target Target> \
  accessor<T, D, Mode, Target> get_access(__VA_ARGS__ mode_target_tag_t<Mode, Target>, ...);
  TAGGED()
  TAGGED(__anything,)
  TAGGED(__anything, __anything,)
  TAGGED(__anything, __anything, __anything,)
};

template <class T, int D> buffer(const T*, const range<D>&, ...) -> buffer<T, D>;
template <class T> buffer(const T*, size_t, ...) -> buffer<T, 1>;
template <class T> buffer(const T*, const T*, ...) -> buffer<T, 1>;
template <class T, size_t N> buffer(T (&)[N]) -> buffer<T, 1>;
template <class T, int D> buffer(const std::shared_ptr<T>&, const range<D>&, ...) -> buffer<T, D>;
template <class T, int D, class A>
buffer(buffer<T, D, A>&, __anything, __anything) -> buffer<T, D, A>;
template <class Container> buffer(Container&, ...) -> buffer<typename Container::value_type, 1>;

template <backend Backend, class T, int D = 1, class Allocator = buffer_allocator<T>>
buffer<T, D, Allocator> make_buffer(...);

}
