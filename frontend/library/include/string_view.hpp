// <string_view>, laid out as by libstdc++: the length, then the pointer.
// Where the host's would throw, a kernel traps.

namespace std {

template <class C> struct char_traits {
  using char_type = C;
  static constexpr bool eq(C a, C b) noexcept { return a == b; }
  static constexpr bool lt(C a, C b) noexcept {
    if constexpr (__is_same(C, char)) return (unsigned char)a < (unsigned char)b;
    else return a < b;
  }
  static constexpr size_t length(const C* text) {
    size_t count = 0;
    while (text[count] != C()) ++count;
    return count;
  }
  // For `char` the host's is `memcmp`, of whose result only the sign is defined.
  static constexpr int compare(const C* a, const C* b, size_t count) {
    for (size_t i = 0; i < count; ++i)
      if (a[i] != b[i]) return lt(a[i], b[i]) ? -1 : 1;
    return 0;
  }
};

template <class C, class Traits = char_traits<C>> class basic_string_view {
  size_t __size;
  const C* __data;

  using __view = basic_string_view;
  constexpr bool __has_at(size_t at, __view part) const {
    return at <= __size && part.__size <= __size - at &&
           Traits::compare(__data + at, part.__data, part.__size) == 0;
  }
  template <class Test> constexpr size_t __first(size_t from, size_t end, Test test) const {
    for (size_t i = from; i < end; ++i)
      if (test(i)) return i;
    return npos;
  }
  template <class Test> constexpr size_t __last(size_t from, size_t end, Test test) const {
    for (size_t i = from < end ? from + 1 : end; i-- > 0;)
      if (test(i)) return i;
    return npos;
  }

public:
  using traits_type = Traits;
  using value_type = C;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using const_pointer = const C*;
  using const_reference = const C&;
  using iterator = const C*;
  using const_iterator = const C*;
  static constexpr size_t npos = size_t(-1);

  constexpr basic_string_view() noexcept : __size(0), __data(nullptr) {}
  constexpr basic_string_view(const C* text) noexcept
      : __size(Traits::length(text)), __data(text) {}
  constexpr basic_string_view(const C* text, size_t size) noexcept : __size(size), __data(text) {}
  template <class End> requires (is_pointer_v<End>)
  constexpr basic_string_view(const C* first, End end) : __size(end - first), __data(first) {}

  constexpr const C* data() const noexcept { return __data; }
  constexpr size_t size() const noexcept { return __size; }
  constexpr size_t length() const noexcept { return __size; }
  constexpr bool empty() const noexcept { return __size == 0; }
  constexpr const C* begin() const noexcept { return __data; }
  constexpr const C* end() const noexcept { return __data + __size; }
  constexpr const C* cbegin() const noexcept { return begin(); }
  constexpr const C* cend() const noexcept { return end(); }
  constexpr auto rbegin() const noexcept { return std::reverse_iterator<const C*>(end()); }
  constexpr auto rend() const noexcept { return std::reverse_iterator<const C*>(begin()); }
  constexpr const C& operator[](size_t i) const noexcept { return __data[i]; }
  constexpr const C& front() const noexcept { return __data[0]; }
  constexpr const C& back() const noexcept { return __data[__size - 1]; }
  constexpr const C& at(size_t i) const {
    if (i >= __size) __intrinsic<void>("trap");
    return __data[i];
  }

  constexpr void remove_prefix(size_t count) noexcept { __data += count, __size -= count; }
  constexpr void remove_suffix(size_t count) noexcept { __size -= count; }
  constexpr void swap(__view& other) noexcept { other = std::exchange(*this, other); }
  constexpr __view substr(size_t from = 0, size_t count = npos) const {
    if (from > __size) __intrinsic<void>("trap");
    return __view(__data + from, count < __size - from ? count : __size - from);
  }
  constexpr size_t copy(C* to, size_t count, size_t from = 0) const {
    __view part = substr(from, count);
    for (C each : part) *to++ = each;
    return part.__size;
  }

  constexpr int compare(__view other) const noexcept {
    int order =
        Traits::compare(__data, other.__data, __size < other.__size ? __size : other.__size);
    return order ? order : int(__size - other.__size);
  }
  constexpr int compare(size_t from, size_t count, __view other) const {
    return substr(from, count).compare(other);
  }

#define TEST(NAME, ...) \
  constexpr bool NAME(__view part) const noexcept { return __VA_ARGS__; } \
  constexpr bool NAME(C letter) const noexcept { return NAME(__view(&letter, 1)); }
  TEST(starts_with, __has_at(0, part))
  TEST(ends_with, __has_at(__size - part.__size, part))
  TEST(contains, find(part) != npos)

#define SEARCH(NAME, WALK, START, END, ...) \
  constexpr size_t NAME(__view part, size_t from = START) const noexcept { \
    return WALK(from, END, [&](size_t i) { return __VA_ARGS__; }); \
  } \
  constexpr size_t NAME(C letter, size_t from = START) const noexcept { \
    return NAME(__view(&letter, 1), from); \
  } \
  constexpr size_t NAME(const C* text, size_t from, size_t count) const noexcept { \
    return NAME(__view(text, count), from); \
  }
  SEARCH(find, __first, 0, __size + 1, __has_at(i, part))
  SEARCH(rfind, __last, npos, __size + 1, __has_at(i, part))
  SEARCH(find_first_of, __first, 0, __size, part.contains(__data[i]))
  SEARCH(find_last_of, __last, npos, __size, part.contains(__data[i]))
  SEARCH(find_first_not_of, __first, 0, __size, !part.contains(__data[i]))
  SEARCH(find_last_not_of, __last, npos, __size, !part.contains(__data[i]))

  friend constexpr bool operator==(__view a, __view b) noexcept {
    return a.__size == b.__size && a.__has_at(0, b);
  }
  friend constexpr auto operator<=>(__view a, __view b) noexcept { return a.compare(b) <=> 0; }
};

using string_view = basic_string_view<char>;
using wstring_view = basic_string_view<wchar_t>;
using u8string_view = basic_string_view<char8_t>;
using u16string_view = basic_string_view<char16_t>;
using u32string_view = basic_string_view<char32_t>;

}
