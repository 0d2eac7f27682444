"""The ways in which flags and pragmas may vary the language."""

# With the value of `__cplusplus`.
STANDARDS = {
    f"{family}++{year}": version
    for family in ("c", "gnu")
    for year, version in ((17, 201703), (20, 202002), (23, 202302), (26, 202400))
}
CPP20 = STANDARDS["c++20"]
KEYWORDS_SINCE_CPP20 = frozenset(
    "char8_t co_await co_return co_yield concept consteval constinit requires".split()
)

# The liberties that the optimiser may take. It may always take fewer.
FAST_MATH = (
    "reassociate",
    "reciprocal",
    "no-signed-zeros",
    "no-nans",
    "no-infinities",
    "approximate",
)
CONTRACT = "contract"  # `a * b + c` is rounded once
NO_OVERFLOW = "no-overflow"  # of signed integers
