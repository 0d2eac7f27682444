// `sycl::stream`. A work-item gathers its text, and prints it in one piece at each flush.

namespace sycl {

enum class stream_manipulator {
  flush, dec, hex, oct, noshowbase, showbase, noshowpos, showpos, endl, fixed, scientific,
  hexfloat, defaultfloat
};
#define MANIPULATOR(NAME) inline constexpr stream_manipulator NAME = stream_manipulator::NAME;
MANIPULATOR(flush) MANIPULATOR(dec) MANIPULATOR(hex) MANIPULATOR(oct) MANIPULATOR(noshowbase)
MANIPULATOR(showbase) MANIPULATOR(noshowpos) MANIPULATOR(showpos) MANIPULATOR(endl)
MANIPULATOR(fixed) MANIPULATOR(scientific) MANIPULATOR(hexfloat) MANIPULATOR(defaultfloat)

struct __precision { int digits; };
struct __field_width { int columns; };
constexpr __precision setprecision(int digits) { return {digits}; }
constexpr __field_width setw(int columns) { return {columns}; }

class stream {
  __stream_state* state;
  size_t total_bytes, item_bytes;  // the entry passes them only to a kernel that asks

  template <class List> const stream& list(const List& elements, int size) const {
    int width = state->width;
    state->width = 0;
    for (int i = 0; i < size; ++i) *this << (i ? ", " : "{") << elements[i];
    state->width = width;
    return *this << "}";
  }

public:
  stream(size_t total_size, size_t work_item_size, __anything handler, __anything properties = 0);

  size_t size() const { return total_bytes; }
  size_t get_work_item_buffer_size() const { return item_bytes; }
  size_t get_size() const { return size(); }
  size_t get_max_statement_size() const { return get_work_item_buffer_size(); }
  friend bool operator==(const stream& a, const stream& b) { return a.state == b.state; }

  const stream& operator<<(const char* text) const { return state->text(text), *this; }
  const stream& operator<<(char c) const { return state->character(c), *this; }
  const stream& operator<<(bool value) const { return *this << (value ? "true" : "false"); }
  const stream& operator<<(stream_manipulator what) const {
    if (what == endl) state->character('\n');
    if (what == endl || what == flush) state->__finish();
    if (what == dec || what == hex || what == oct)
      state->base = what == dec ? 10 : what == hex ? 16 : 8;
    if (what == showbase || what == noshowbase) state->shows_base = what == showbase;
    if (what == showpos || what == noshowpos) state->shows_sign = what == showpos;
    if (what >= fixed) state->notation = "feag"[int(what) - int(fixed)];
    return *this;
  }
  const stream& operator<<(__precision p) const { return state->precision = p.digits, *this; }
  const stream& operator<<(__field_width width) const {
    return state->width = width.columns, *this;
  }
  const stream& operator<<(const void* pointer) const {
    return state->text("0x"), state->digits((unsigned long)pointer, 16), *this;
  }
  template <class T> requires (__number<T>) const stream& operator<<(T number) const {
    static_assert(sizeof(T) <= 8, "a stream cannot print a 128-bit integer");
    state->padded([=, to = state] {
      if constexpr (__floating<T>) to->floating(__builtin_bit_cast(unsigned long, double(number)));
      else if (to->base == 10) to->integer(number, T(-1) < 0);
      else to->integer(__unsigned_of<sizeof(T)>(number), false);
    });
    return *this;
  }
  template <class T> requires (__is_enum(T)) const stream& operator<<(T number) const {
    return *this << +__underlying_type<T>(number);
  }
  template <int D> const stream& operator<<(const id<D>& index) const { return list(index, D); }
  template <int D> const stream& operator<<(const range<D>& sizes) const { return list(sizes, D); }
  template <class V, class = typename V::__has_lanes> const stream& operator<<(const V& v) const {
    return list(v, V::__count);
  }
  template <class T, access::address_space Space, access::decorated Decorated>
  const stream& operator<<(const multi_ptr<T, Space, Decorated>& pointer) const {
    return *this << (const void*)pointer.get();
  }
  template <int D> const stream& operator<<(const nd_range<D>& sizes) const {
    return *this << "nd_range(global_range: " << sizes.get_global_range()
                 << ", local_range: " << sizes.get_local_range() << ")";
  }
  template <int D> const stream& operator<<(const h_item<D>& it) const {
    return *this << "h_item(global: " << it.get_global() << ", logical_local: " << it.get_local()
                 << ", physical_local: " << it.get_physical_local() << ")";
  }
  template <int D, bool Offset> const stream& operator<<(const item<D, Offset>& it) const {
    return *this << "item(range: " << it.get_range() << ", id: " << it.get_id() << ")";
  }
  template <int D> const stream& operator<<(const group<D>& it) const {
    return *this << "group(id: " << it.get_group_id() << ")";
  }
  template <int D> const stream& operator<<(const nd_item<D>& it) const {
    return *this << "nd_item(global_id: " << it.get_global_id()
                 << ", local_id: " << it.get_local_id() << ")";
  }
};

}
