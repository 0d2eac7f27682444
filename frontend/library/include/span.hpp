namespace std {

inline constexpr size_t dynamic_extent = ~0UL;

template <class T, size_t Extent = dynamic_extent> class span {
  struct fixed {
    T* start;
    static constexpr size_t count = Extent;
  };
  struct dynamic {
    T* start;
    size_t count;
  };
  __either<Extent == dynamic_extent, dynamic, fixed> view;

public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using reverse_iterator = std::reverse_iterator<T*>;
  static constexpr size_t extent = Extent;

  constexpr span() : view() {}
  constexpr span(T* first, size_t count) : view{first} {
    if constexpr (Extent == dynamic_extent) view.count = count;
  }
  template <class End> requires (__is_convertible(End, T*))
  constexpr span(T* first, End last) : span(first, size_t(last - first)) {}
  template <size_t N> constexpr span(type_identity_t<T> (&array)[N]) : span(array, N) {}
  template <class C, class Element = remove_pointer_t<decltype(declval<C&>().data())>>
  requires (__is_same(remove_cv_t<Element>, remove_cv_t<T>) && __is_convertible(Element*, T*))
  constexpr span(C&& container) : span(container.data(), container.size()) {}

  constexpr T* data() const { return view.start; }
  constexpr size_t size() const { return view.count; }
  constexpr size_t size_bytes() const { return size() * sizeof(T); }
  constexpr bool empty() const { return size() == 0; }
  constexpr T& operator[](size_t i) const { return data()[i]; }
  constexpr T& front() const { return data()[0]; }
  constexpr T& back() const { return data()[size() - 1]; }
  constexpr T* begin() const { return data(); }
  constexpr T* end() const { return data() + size(); }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }
  constexpr span<T> first(size_t count) const { return subspan(0, count); }
  constexpr span<T> last(size_t count) const { return subspan(size() - count); }
  template <size_t N> constexpr span<T, N> first() const { return {data(), N}; }
  template <size_t N> constexpr span<T, N> last() const { return {end() - N, N}; }
  template <size_t Offset, size_t N = dynamic_extent> constexpr auto subspan() const {
    constexpr size_t left = Extent == dynamic_extent ? Extent : Extent - Offset;
    return span<T, N == dynamic_extent ? left : N>(data() + Offset, subspan(Offset, N).size());
  }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return span<T>(data() + offset, count == dynamic_extent ? size() - offset : count);
  }
};
template <class T, size_t N> span(T (&)[N]) -> span<T, N>;
template <class T, size_t N> span(array<T, N>&) -> span<T, N>;
template <class T, size_t N> span(const array<T, N>&) -> span<const T, N>;

}

namespace sycl {
using std::span, std::dynamic_extent;
}
