// The parts of the C library that run on a device.

namespace std {

inline void* memcpy(void* to, const void* from, size_t bytes) {
  __builtin_memcpy(to, from, bytes);
  return to;
}
inline void* memmove(void* to, const void* from, size_t bytes) {
  __builtin_memmove(to, from, bytes);
  return to;
}
inline void* memset(void* to, int value, size_t bytes) {
  __builtin_memset(to, value, bytes);
  return to;
}
inline int memcmp(const void* left, const void* right, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) {
    int difference = ((const unsigned char*)left)[i] - ((const unsigned char*)right)[i];
    if (difference != 0) return difference;
  }
  return 0;
}
constexpr size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != 0) ++length;
  return length;
}
inline void abort() { __intrinsic<void>("trap"); }

}

using std::memcpy, std::memmove, std::memset, std::memcmp, std::strlen, std::abort;

inline void __assert_failed(const char* text, const char* file, int line) {
  __intrinsic<void>("assert_fail", text, file, line);
}
