// `printf` with a format that is no literal, or that a GPU's own cannot take: that one knows no
// `hh`, `z`, `j`, `t`, `L`, `F` or `.*`. The format and its values are rewritten on their way.

struct __rewritten_printf {
  static constexpr int capacity = 1024, longest_conversion = 40;
  char format[capacity];
  alignas(8) unsigned words[64];  // the values, each at its natural alignment
  int length = 0, word_count = 0;
  const unsigned long *next, *end;  // the values that are still to be printed

  unsigned long take() { return next < end ? *next++ : 0; }
  void put(char c) { format[length++] = c; }
  void put_number(unsigned number) {
    unsigned unit = 1;
    while (number / unit >= 10) unit *= 10;
    for (; unit; unit /= 10) put('0' + number / unit % 10);
  }
  void pass(unsigned long value, bool is_wide) {
    if (word_count > 62) return;  // more conversions than there can be values
    if (is_wide && word_count % 2) words[word_count++] = 0;
    words[word_count++] = value;
    if (is_wide) words[word_count++] = value >> 32;
  }
  void flush() {
    put(0);
    __intrinsic<int>("printf", (const char*)format, (void*)words);
    length = word_count = 0;
  }

  static bool is_among(char c, const char* characters) {
    while (*characters && *characters != c) ++characters;
    return *characters;
  }
  // Whether `%` before this text begins a conversion.
  static bool converts(const char* at) {
    while (is_among(*at, "-+ #0123456789.*hlzjtL")) ++at;
    return is_among(*at, "diouxXcspfFeEgGaA");
  }
  int read_number(const char*& at) {
    if (*at == '*') return ++at, int(take());
    unsigned number = 0;
    while (*at >= '0' && *at <= '9') number = 10 * number + (*at++ - '0');
    return number;
  }

  void convert(const char*& at) {
    int start = length;
    put('%');
    for (; is_among(*at, "-+ #0"); ++at) {
      format[length] = 0;
      if (!is_among(*at, format + start)) put(*at);
    }
    int width = read_number(at), precision = *at == '.' ? read_number(++at) : -1;
    if (width < 0) put('-');
    if (width) put_number(width < 0 ? -unsigned(width) : width);
    if (precision >= 0) put('.'), put_number(precision);

    int bits = 32;
    for (; !is_among(*at, "diouxXcspfFeEgGaA"); ++at) bits = *at == 'h' ? bits / 2 : 64;
    char kind = *at++;
    unsigned long value = take();
    if (is_among(kind, "diouxX")) {
      int unused = bits < 8 ? 56 : 64 - bits;
      value <<= unused;
      value = is_among(kind, "di") ? (unsigned long)(long(value) >> unused) : value >> unused;
      put('l'), put('l');
    }
    bool is_finite = (value >> 52 & 0x7ff) != 0x7ff;
    put(kind != 'F' ? kind : is_finite ? 'f' : 'E');  // `F` only spells INF and NAN in capitals
    pass(value, kind != 'c');
  }
};

// Like a GPU's, it returns how many values it has taken.
[[gnu::noinline]] inline int __rewriting_printf(const char* at, const unsigned long* values,
                                                int count) {
  if (!at) return -1;
  __rewritten_printf call;
  call.next = values, call.end = values + count;
  while (*at) {
    if (call.length + call.longest_conversion > call.capacity) call.flush();
    char c = *at++;
    if (c != '%') call.put(c);
    else if (call.converts(at)) call.convert(at);
    else call.put('%'), call.put('%'), at += *at == '%';
  }
  call.flush();
  return call.next - values;
}

template <class T> unsigned long __printed_bits(T value) {
  if constexpr (__is_enum(T)) return (unsigned long)value;
  else if constexpr (!__is_convertible(T, double)) return (unsigned long)(const void*)value;
  else if constexpr (__floating<decltype(+value)>)
    return __builtin_bit_cast(unsigned long, double(+value));
  else return +value;
}

namespace std {
template <class... A> int printf(const char* format, A... arguments) {
  const unsigned long values[] = {__printed_bits(arguments)..., 0};
  return __rewriting_printf(format, values, sizeof...(A));
}
}

using std::printf;

namespace sycl::ext::oneapi::experimental {
using std::printf;
}
