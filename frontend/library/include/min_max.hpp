namespace std {

template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T, class Less> constexpr const T& min(const T& a, const T& b, Less less) {
  return less(b, a) ? b : a;
}
template <class T, class Less> constexpr const T& max(const T& a, const T& b, Less less) {
  return less(a, b) ? b : a;
}
template <class T> constexpr T min(initializer_list<T> values) {
  T least = values.__data[0];
  for (size_t i = 1; i < values.__size; ++i)
    if (values.__data[i] < least) least = values.__data[i];
  return least;
}
template <class T> constexpr T max(initializer_list<T> values) {
  T most = values.__data[0];
  for (size_t i = 1; i < values.__size; ++i)
    if (most < values.__data[i]) most = values.__data[i];
  return most;
}
template <class T> constexpr const T& clamp(const T& value, const T& low, const T& high) {
  return value < low ? low : high < value ? high : value;
}
template <class T, class Less>
constexpr const T& clamp(const T& value, const T& low, const T& high, Less less) {
  return less(value, low) ? low : less(high, value) ? high : value;
}

}
