// <cctype>, in the "C" locale.

#define FUNCTION(NAME, ...) \
  namespace std { constexpr int NAME(int c) { return __VA_ARGS__; } } \
  using std::NAME;

FUNCTION(isdigit, c >= '0' && c <= '9')
FUNCTION(islower, c >= 'a' && c <= 'z')
FUNCTION(isupper, c >= 'A' && c <= 'Z')
FUNCTION(isalpha, islower(c) || isupper(c))
FUNCTION(isalnum, isalpha(c) || isdigit(c))
FUNCTION(isspace, c == ' ' || (c >= '\t' && c <= '\r'))
FUNCTION(tolower, isupper(c) ? c - 'A' + 'a' : c)
FUNCTION(toupper, islower(c) ? c - 'a' + 'A' : c)
