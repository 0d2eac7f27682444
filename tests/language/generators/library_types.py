"""Writes programs over the standard library and `half`, to hold ours against libstdc++ and DPC++.

Each line is a function of its own, so that g++ can take out those that are not valid.
"""

import numpy as np

from .sample import Sample

LINES = 5
HEADERS = ("algorithm", "array", "complex", "functional", "numeric", "tuple", "utility")

# `see` folds a value into a word. A `Traced` remembers each copy, move and swap that it came by.
PRELUDE = """
struct Empty { bool operator==(Empty) const { return true; } };
struct Sealed final {};
struct Padded { Padded(int n = 0) : a(n) {} int a; char b = 1; };
struct Traced {
  unsigned v;
  Traced(int n = 0) : v(n) {}
  Traced(const Traced &o) : v(o.v * 7 + 1) {}
  Traced(Traced &&o) : v(o.v * 7 + 2) { o.v = 99; }
  Traced &operator=(const Traced &o) { v = o.v * 7 + 3; return *this; }
  Traced &operator=(Traced &&o) { v = o.v * 7 + 4; o.v = 98; return *this; }
  bool operator==(const Traced &o) const { return v == o.v; }
  bool operator<(const Traced &o) const { return v < o.v; }
  friend void swap(Traced &a, Traced &b) { unsigned t = a.v; a.v = b.v * 7 + 5; b.v = t * 7 + 6; }
  friend Traced operator+(Traced a, const Traced &b) { a.v += b.v; return a; }
};
template <class T> void see(unsigned long &word, const T &x) {
  unsigned long bits = 0;
  if constexpr (requires { x.imag(); }) { see(word, x.real()); see(word, x.imag()); }
  else if constexpr (requires { std::tuple_size<T>::value; })
    std::apply([&](const auto &...parts) { (see(word, parts), ...); }, x);
  else if constexpr (requires { x.v; }) bits = x.v;
  else if constexpr (requires { x.a; }) bits = x.a;
  else if constexpr (std::is_integral_v<T>) bits = x;
  else if constexpr (!std::is_empty_v<T>) bits = x != x ? 1 : __builtin_bit_cast(long, double(x));
  word = (word ^ word >> 29) * 1000003 + bits + sizeof(T);
}
template <class T> int kind() {
  return std::is_lvalue_reference_v<T> + 2 * std::is_rvalue_reference_v<T> +
         4 * std::is_const_v<std::remove_reference_t<T>> + 8 * sizeof(T);
}
template <class T, class U> long offset(T &all, U &part) { return (char *)&part - (char *)&all; }
"""

# DPC++'s rules: it is made of a float, and is one wherever it has no operator of its own.
HALF = r"""namespace sycl {
class half {
  __extension__ _Float16 bits;
public:
  half() = default;
  half(float x) : bits(x) {}
  operator float() const { return bits; }
  half operator-() const { return -float(*this); }
  half &operator++() { return *this += 1; }
#define BOTH_WAYS(RESULT, OP, T, AS) \
  friend RESULT operator OP(half a, T b) { return AS(a) OP AS(b); } \
  friend RESULT operator OP(T a, half b) { return AS(a) OP AS(b); }
#define INTEGERS(R, OP, AS) BOTH_WAYS(R, OP, int, AS) BOTH_WAYS(R, OP, long, AS) \
  BOTH_WAYS(R, OP, unsigned, AS) BOTH_WAYS(R, OP, unsigned long, AS)
#define ARITHMETIC(OP) INTEGERS(half, OP, half) \
  BOTH_WAYS(float, OP, float, float) BOTH_WAYS(double, OP, double, double) \
  friend half operator OP(half a, half b) { return float(a) OP float(b); } \
  half &operator OP##=(half b) { return *this = *this OP b; }
#define RELATION(OP) INTEGERS(bool, OP, float) \
  BOTH_WAYS(bool, OP, float, float) BOTH_WAYS(bool, OP, double, double) \
  friend bool operator OP(half a, half b) { return float(a) OP float(b); }
  ARITHMETIC(+) ARITHMETIC(-) ARITHMETIC(*) ARITHMETIC(/)
  RELATION(==) RELATION(!=) RELATION(<) RELATION(>) RELATION(<=) RELATION(>=)
};
}"""

RELATIONS = ["==", "!=", "<", ">", "<=", ">="]
NUMBERS = ["char", "short", "int", "long", "float", "double"]
SPECIAL = ["zero", "-zero", "one / zero", "-one / zero", "zero / zero"]


class Lines:
    """Each public method writes a line that sees some values. `n` is 1, but not a constant."""

    def __init__(self, random):
        self.random, self.pick = random, random.choice

    def _value(self, type_):
        if type_ in ("Empty", "Sealed", "std::tuple<>"):
            return f"{type_}()"
        if type_.startswith("std::"):
            return f"{type_}{{n, 2}}"
        if type_ in ("float", "double") and self.random.random() < 0.4:
            return f"{type_}({self.pick([*SPECIAL, '1.5 * n'])})"
        return f"{type_}({self.random.randrange(3)} * n)"

    def _container(self, pool, form=None, count=None):
        """Its type, the arguments that make one, its form and its number of elements."""
        form = form or self.pick(["tuple", "tuple", "pair", "array"])
        count = 2 if form == "pair" else count or self.random.randint(1, 4)
        types = [self.pick(pool) for _ in range(count)]
        if form == "array":
            types = types[:1] * count
        inside = f"{types[0]}, {count}" if form == "array" else ", ".join(types)
        return f"std::{form}<{inside}>", ", ".join(map(self._value, types)), form, count

    def _two(self, pool):
        """Declares `a` and `b`, of one size and often of one type."""
        state = self.random.getstate()
        first, values, form, count = self._container(pool)
        if self.random.random() < 0.5:
            self.random.setstate(state)
            second, others, _, _ = self._container(pool)
            others = others.replace("1 *", f"{self.pick('012')} *")
        else:
            form = "pair" if count == 2 and self.random.random() < 0.3 else form
            second, others, _, _ = self._container(pool, form, count)
        return f"{first} a{{{values}}}; {second} b{{{others}}};", count

    def layout(self):
        pool = [*NUMBERS, "Empty", "Empty", "Sealed", "Padded", "std::tuple<>"]
        pool += ["std::tuple<int, char>", "std::pair<long, char>", "std::array<short, 2>"]
        type_, values, _, count = self._container(pool)
        offsets = " ".join(f"SEE(offset(a, std::get<{i}>(a)));" for i in range(count))
        tail = f"struct D : {type_} {{ char c; }}; SEE(sizeof(D)); SEE(alignof(D));"
        copy = f"{type_} b; b = a; std::get<0>(b) = std::get<0>(a); SEE(b);"
        return f"{type_} a{{{values}}}; {offsets} {tail} {copy}"

    def comparison(self):
        made, _ = self._two(self.pick([NUMBERS, ["float", "double"], ["int", "Traced"]]))
        return made + "".join(f" SEE(a {each} b);" for each in self.random.sample(RELATIONS, 3))

    def transfer(self):
        made, count = self._two(["Traced", "Traced", "int", "std::pair<Traced, int>"])
        source = self.pick(["b", "std::move(b)", "std::as_const(b)"])
        part = f"std::get<{self.random.randrange(count)}>({source})"
        names = ", ".join(f"e{i}" for i in range(count))
        action = self.pick([
            f"a = {source};",
            f"decltype(a) c({source}); SEE(c);",
            f"decltype(a) c = {source}; SEE(c);",
            "std::swap(a, b);",
            "a.swap(b);",
            f"std::exchange(a, {source});",
            f"auto c = {part}; SEE(c); SEE(kind<decltype({part})>());",
            f"SEE(std::make_{self.pick(['tuple', 'pair'])}({part}, a));",
            f"auto [{names}] = {source}; SEE(e0);",
            f"auto &[{names}] = a; std::tie({names}) = {source};",
            f"SEE(std::apply([](auto... x) {{ return std::tuple(std::move(x)...); }}, {source}));",
            f"SEE(std::make_from_tuple<decltype(a)>({source}));",
        ])  # fmt: skip
        return f"{made} {action} SEE(a); SEE(b);"

    def references(self):
        type_ = self.pick(["Traced", "int"])
        made = f"{type_} w(n), x(2), y(3), z(4);"

        def holder(names):
            inside = ", ".join(type_ + self.pick(["&", "&", ""]) for _ in names)
            form = self.pick([f"tuple<{inside}>", f"pair<{inside}>", "tie", "forward_as_tuple"])
            return f"std::{form}({', '.join(names)})"

        state = self.random.getstate()
        first = holder("wx")
        if self.random.random() < 0.6:
            self.random.setstate(state)
        second = holder("yz")
        action = self.pick([
            "a = b;",
            "a = std::move(b);",
            "std::swap(a, b);",
            "std::get<0>(std::as_const(a)) = 8;",
            "auto c = std::get<1>(std::move(a)); SEE(c);",
            "SEE(kind<std::tuple_element_t<0, const decltype(a)>>());",
            "auto [p, q] = a; p = 9;",
            "auto c = std::forward_as_tuple(std::move(w)); std::tuple d(std::move(c)); SEE(d);",
            "std::tie(w, std::ignore) = std::move(b);",
        ])  # fmt: skip
        return f"{made} auto a = {first}; auto b = {second}; {action} SEE(std::tie(w, x, y, z));"

    def algorithm(self):
        type_, count = self.pick(["int", "char", "float", "Traced"]), self.random.randint(1, 9)
        scale = " / 7.f" if type_ == "float" else ""
        values = sorted(self.random.randrange(5) for _ in range(count))
        search = self.pick(["lower_bound", "upper_bound"])
        if not (is_sorted := self.random.random() < 0.2):
            self.random.shuffle(values)
        made = ", ".join(f"{type_}({each} * n{scale})" for each in values)
        span = f"a.begin(), a.begin() + {self.random.randint(0, count)}"
        start = self.pick([f"{type_}(2)", "1", "0.5"])
        counted = "[&](const auto &x, const auto &y) { SEE(x); return y < x; }"
        test = "[&](auto &x) { SEE(x); return x < a[0]; }"
        call = self.pick([
            f"std::accumulate({span}, {start})",
            f"std::reduce({span}{self.pick(['', f', {start}']) * (type_ != 'Traced') or ', 0'})",
            f"std::inner_product({span}, a.begin(), {start})",
            f"std::{self.pick(['min', 'max'])}_element({span}, {counted}) - a.begin()",
            f"std::{self.pick(['all_of', 'any_of', 'none_of', 'count_if'])}({span}, {test})",
            f"std::{self.pick(['min', 'max', 'minmax'])}(a[0], a.back(), {counted})",
            f"&std::clamp(a[{count // 2}], a[0], std::max(a[0], a.back())) - a.data()",
            f"std::count({span}, {start}) + (std::find({span}, {start}) - a.begin())",
            f"(std::reverse({span}), 0)",
            f"(std::fill({span}, {start}), 0)",
            f"(std::iota({span}, 3), 0)",
            f"std::transform({span}, a.begin(), a.begin(), std::plus<>()) - a.begin()",
        ])  # fmt: skip
        if is_sorted:
            call = f"std::{search}({span}, a[{count // 2}]) - a.begin()"
        return f"std::array a{{{made}}}; SEE({call}); SEE(a);"

    def divisors(self):
        def operand():
            small = f"{self.pick(['short', 'int', 'long'])}({self.random.randint(-40, 40)} * n)"
            return self.pick([small, small, "12u * n", "(signed char)(-128 * n)"])

        wide = f"std::gcd(-2147483647 - n, {self.random.randint(-9, 9)}L)"
        name = self.pick(["gcd", "lcm"])
        return f"SEE(std::{name}({operand()}, {operand()})); SEE({wide});"

    def complex_arithmetic(self):
        """Parts are small and whole, so that no result depends on an order of rounding."""
        type_ = self.pick(["float", "double"])

        def part():
            return f"{type_}({self.pick([*SPECIAL, *(f'{k} * n' for k in range(-4, 5))])})"

        divisor = self.pick(["n, -n", "zero, 2 * n", "zero, zero", f"one / zero, {part()}"])
        action = self.pick([
            f"SEE(a {self.pick('+-*')} b);",
            f"SEE(a {self.pick('+-*/')} r);",
            f"SEE(r {self.pick('+-*')} a);",
            f"SEE(a {self.pick('+-*')}= {self.pick('abr')});",
            f"SEE(a {self.pick('+-')}= std::complex<double>(0.1, 0.3));",
            f"SEE({self.pick('ar')} / Z({divisor}) + Z());",  # the sum makes each zero positive
            f"SEE(std::pow(a, {self.random.randrange(6)}));",
            f"SEE(std::{self.pick(['conj', 'norm', 'proj', 'real', 'imag'])}({self.pick('arn')}));",
            f"SEE(a {self.pick(['==', '!='])} {self.pick('br')}); SEE(-a);",
            f"SEE(sizeof(std::pow(a, {self.pick(['2', '2L', '2.f', '2.', 'b'])})));",
        ])  # fmt: skip
        made = f"Z a({part()}, {part()}), b({part()}, {part()}); {type_} r = {part()};"
        return f"using Z = std::complex<{type_}>; {made} {action}"

    def half_arithmetic(self):
        type_ = self.pick(["bool", "short", "int", "unsigned", "long", "float", "double"])
        other = self.pick([1, 3, 2048, 2049, 4099, 30001])
        if type_ in ("float", "double"):
            other = self.pick([other, 0.00049, 1.0004, 1.00048828126, 70000])
        held = self.pick([0.25, 0.5, 1, 0.999, 3, 2048, 4100])
        symbol = self.pick("+-*/")
        stays_in_range = self.pick(["+=", "/=" if held >= 1 else "*="])
        action = self.pick([
            f"SEE(h {symbol} x); SEE(x {symbol} h);",
            f"SEE(h {self.pick(RELATIONS)} x); SEE(x {self.pick(RELATIONS)} h);",
            f"SEE(h {symbol}= x);",
            f"SEE(x {stays_in_range if type_ != 'short' or other < 9999 else '='} h);",
            "SEE(h = x); SEE(+h); SEE(-h); SEE(++h);",
            "SEE(sizeof(std::pow(h, 2))); SEE(std::fabs(h)); SEE(std::plus<>()(h, x));",
        ])  # fmt: skip
        return f"sycl::half h = {held} * n; {type_} x = {other} * n; {action}"


def _sample(random, writers, host_prelude=""):
    lines = Lines(random)
    start = "int n = data[0]; double one = n, zero = n - 1;"
    blocks = []
    for number in range(1, LINES + 1):
        text = random.choice(writers)(lines)
        word = f"auto SEE = [&](const auto &x) {{ see(data[{number}], x); }};"
        blocks.append(f"void line{number}(unsigned long *data) {{ {start} {word} {text} }}")
    # For a line that is taken out.
    fallbacks = "".join(f"void line{number}(void *) {{}} " for number in range(1, LINES + 1))
    calls = "".join(f"line{number}(data); " for number in range(1, LINES + 1))
    entry = f"void entry(unsigned long *data) {{ {calls}}}"
    data = np.array([1] + [0] * LINES, np.uint64)
    source = "\n".join([PRELUDE, fallbacks, *blocks, entry])
    return Sample(source, data, HEADERS, host_prelude, is_pruned=True)


def containers(random):
    return _sample(random, [Lines.layout, Lines.comparison, Lines.transfer, Lines.references])


def numerics(random):
    writers = [Lines.algorithm, Lines.complex_arithmetic, Lines.half_arithmetic] * 3
    return _sample(random, [*writers, Lines.divisors], HALF)
