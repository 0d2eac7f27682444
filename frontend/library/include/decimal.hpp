namespace sycl {

// The exact decimal digits of a finite `double`'s magnitude. Digit 0 counts units, -1 tenths.
class __decimal {
  static constexpr unsigned base = 1000000000;
  unsigned limbs[88];  // nine digits each, the lowest first; a `double` has up to 767
  int count = 2, lowest = 0;  // the place of the first limb's last digit

  void multiply_and_add(int from, unsigned factor, unsigned long carry) {
    for (int i = from; i < count || carry; ++i) {
      if (i < count) carry += (unsigned long)limbs[i] * factor;
      else ++count;
      limbs[i] = carry % base;
      carry /= base;
    }
  }
  static unsigned power(unsigned of, int exponent) {
    unsigned result = 1;
    while (exponent--) result *= of;
    return result;
  }

public:
  // The value is `significand` times two to the `exponent`.
  __decimal(unsigned long significand, int exponent) {
    limbs[0] = significand % base, limbs[1] = significand / base;
    if (!significand) return;
    if (exponent < 0) lowest = exponent;  // halving is taking five times as much, a place lower
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left -= 12)
      multiply_and_add(0, power(exponent < 0 ? 5 : 2, left < 12 ? left : 12), 0);
  }

  int digit(int place) const {
    int index = place - lowest;
    return index < 0 || index >= 9 * count ? 0 : limbs[index / 9] / power(10, index % 9) % 10;
  }
  // The places of its first and last digits that are not zero; 0 if it has none.
  int first_place() const {
    for (int place = lowest + 9 * count - 1; place >= lowest; --place)
      if (digit(place)) return place;
    return 0;
  }
  int last_place() const {
    for (int place = lowest; place < lowest + 9 * count; ++place)
      if (digit(place)) return place;
    return 0;
  }

  // To the nearest, and a tie to the even digit. The digits below `place` then mean nothing.
  void round_at(int place) {
    int next = digit(place - 1), index = place - lowest;
    if (next > 5 || (next == 5 && (last_place() < place - 1 || digit(place) % 2)))
      multiply_and_add(index / 9, 1, power(10, index % 9));
  }
};

}
