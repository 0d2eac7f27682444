using size_t = unsigned long;
using ptrdiff_t = long;
using ssize_t = long;

namespace std {
using size_t = unsigned long;
using ptrdiff_t = long;
using nullptr_t = decltype(nullptr);
}
