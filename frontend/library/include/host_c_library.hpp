// Host declarations for `auto n = atoi(argv[1])`.

#define HOST(RESULT, NAME, ...) \
  namespace std { RESULT NAME(__VA_ARGS__); } \
  using std::NAME;

HOST(int, atoi, const char*)
HOST(long, atol, const char*)
HOST(long long, atoll, const char*)
HOST(double, atof, const char*)
HOST(long, strtol, const char*, char**, int)
HOST(long long, strtoll, const char*, char**, int)
HOST(unsigned long, strtoul, const char*, char**, int)
HOST(unsigned long long, strtoull, const char*, char**, int)
HOST(float, strtof, const char*, char**)
HOST(double, strtod, const char*, char**)
HOST(int, rand)
HOST(void*, malloc, size_t)
HOST(void*, calloc, size_t, size_t)
HOST(void, free, void*)
HOST(void, exit, int)
