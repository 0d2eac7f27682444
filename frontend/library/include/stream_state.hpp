// What one work-item has written to a `sycl::stream` since its last flush, and how it formats.
// Numbers become text here, since a GPU's printf takes at most 32 of them in one piece.

namespace sycl {

// The kernel's entry makes one for each stream, gives it a buffer, and flushes it at the end.
struct __stream_state {
  char* buffer;
  int capacity, length = 0;
  int width = 0, precision = 6, base = 10;
  char notation = 'g';  // as in printf
  bool shows_base = false, shows_sign = false;
  int measured = -1;  // from 0 on, characters are only counted

  void __start(char* characters, int size) { buffer = characters, capacity = size - 1; }
  [[gnu::noinline]] void __finish() {
    buffer[length] = 0;
    if (length) std::printf("%s", buffer);
    length = 0;
  }

  [[gnu::noinline]] void character(char c) {
    if (measured >= 0) ++measured;
    else if (c) {
      if (length == capacity) __finish();
      buffer[length++] = c;
    }
  }
  [[gnu::noinline]] void text(const char* characters) {
    while (*characters) character(*characters++);
  }
  [[gnu::noinline]] void digits(unsigned long number, unsigned radix, int at_least = 1) {
    unsigned long unit = 1;
    while (--at_least > 0 || number / unit >= radix) unit *= radix;
    for (; unit; unit /= radix) character("0123456789abcdef"[number / unit % radix]);
  }

  // Runs `write` behind as many spaces as the width asks for.
  template <class Write> void padded(Write write) {
    if (width > 0) {
      measured = 0;
      write();
      int spaces = width - measured;
      for (measured = -1; spaces > 0; --spaces) character(' ');
    }
    write();
  }

  [[gnu::noinline]] void integer(unsigned long bits, bool is_signed) {
    bool is_negative = is_signed && long(bits) < 0;
    if (is_negative || (is_signed && shows_sign)) character(is_negative ? '-' : '+');
    if (shows_base && base != 10 && bits) text(base == 16 ? "0x" : "0");
    digits(is_negative ? -bits : bits, base);
  }

  [[gnu::noinline]] void floating(unsigned long bits) {
    unsigned long fraction = bits & ((1ul << 52) - 1);
    int biased = bits >> 52 & 0x7ff, exponent = biased ? biased - 1023 : fraction ? -1022 : 0;
    if (bits >> 63 || shows_sign) character(bits >> 63 ? '-' : '+');
    if (biased == 0x7ff) text(fraction ? "nan" : "inf");
    else if (notation == 'a') hexadecimal(biased != 0, fraction, exponent);
    else decimal(__decimal(biased ? fraction | 1ul << 52 : fraction, exponent - 52));
  }

private:
  void scale(char letter, int exponent, int at_least) {
    character(letter), character(exponent < 0 ? '-' : '+');
    digits(exponent < 0 ? -exponent : exponent, 10, at_least);
  }
  void hexadecimal(bool is_normal, unsigned long fraction, int exponent) {
    text(is_normal ? "0x1" : "0x0");
    int places = 13;
    for (; places && fraction % 16 == 0; --places) fraction /= 16;
    if (places) character('.'), digits(fraction, 16, places);
    scale('p', exponent, 1);
  }
  void decimal(__decimal number) {
    int places = precision < 0 ? 6 : precision;
    if (notation == 'g' && places) --places;  // there the first digit counts too
    number.round_at((notation == 'f' ? 0 : number.first_place()) - places);
    int first = number.first_place(), last = (notation == 'f' ? 0 : first) - places;
    bool is_scaled = notation == 'e' || (notation == 'g' && (first < -4 || first > places));
    int point = is_scaled ? first : 0;
    while (notation == 'g' && last < point && !number.digit(last)) ++last;
    for (int place = first > point ? first : point; place >= last; --place) {
      if (place == point - 1) character('.');
      character('0' + number.digit(place));
    }
    if (is_scaled) scale('e', first, 2);
  }
};

}
