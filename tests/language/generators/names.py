"""Name hiding: namespaces, using, bases, dependent bases, ADL and the point of declaration."""

from .probing import Probing

NAMESPACES = ["", "", "one", "two", "one::inner", "one::near", "one::", "two::"]
PARAMETERS = "int; long; one::P; one::P; two::Q; one::near::R; Box<one::P>; const two::Q &; Local"
ARGUMENTS = """1; 1L; one::P(); two::Q(); one::near::R(); Box<one::P>(); Local(); Boxed();
one::k; (one::P *)nullptr; two::Q::Nested(); one::Hidden()"""
DECLARATIONS = """namespace one { struct P {}; enum K { k }; namespace inner {} namespace { struct Hidden : P {}; } }
namespace one { inline namespace near { struct R : P {}; } }
namespace two { struct Q : one::P { struct Nested : P {}; }; }
struct Local : two::Q {}; struct Boxed : Box<one::P> {};"""  # noqa: E501
QUALIFIERS = [""] * 8 + ["one::", "two::", "one::inner::"]


def _inside(path, text):
    for name in reversed(path.split("::") if path else []):
        text = f"namespace {name} {{ {text} }}"
    return text


class Names(Probing):
    def __init__(self, random):
        super().__init__(random)
        self.lines.append(DECLARATIONS)
        self.lines.append("template <class T> int f(T, long) { return 98; } constexpr int n = 99;")
        self.lines.append("template <class T> int operator-(T) { return 97; }")
        self.places = [*random.sample(NAMESPACES, 3), "one"]
        for _ in range(22):
            write = random.choice([self._declare] * 5 + [self._use] * 3 + [self._use_in_class])
            write(self.pick(self.places))

    def _declare(self, path):
        number, type_ = self.number(), self.pick(PARAMETERS)
        function = f"int f({type_}, int) {{ return {number}; }}"
        text = self.pick([
            function,
            function,
            function,
            f"int operator-({type_}) {{ return {number}; }}",
            f"constexpr int n = {number};",
            f"enum {{ n = n + {number * 100} }};",
            f"struct n {{ char bytes[{number}]; }};",
            f"using namespace {self.pick('one; two; one::inner')};",
            f"using {self.pick('one; two; one::inner')}::{self.pick('f; n')};",
        ])  # fmt: skip
        self.lines.append(_inside(path, text))

    def _expression(self, more=()):
        argument = self.pick([*more, self.pick(ARGUMENTS)])
        name = self.pick(QUALIFIERS)
        return self.pick(
            [f"{name}f({argument}, 0)"] * 4 + [f"{name}n", f"(f)({argument}, 0)", f"-{argument}"]
        )

    def _use(self, path):
        name, given = f"use{self.number()}", self.pick(ARGUMENTS)
        before = self.pick(["", "", "", "using namespace two;", "using one::f;", "int n = 7;"])
        dependent = ["t", "T()", "copy", "Same()", "(Local)Local()", "fixed", "(sizeof(T), fixed)"]
        locals_ = "auto copy = t; using Same = T; auto fixed = two::Q();"
        text, call = self.random.choice([
            (f"int {name}() {{ {before} return {self._expression()}; }}", "()"),
            (f"int {name}(int x = {self._expression()}) {{ return x; }}", "()"),
            (f"struct {name} {{ int x = {self._expression()}; }};", "().x"),
            (
                f"template <class T> int {name}(T t) {{ {locals_} {before}"
                f" return {self._expression(dependent)}; }}",
                f"({given})",
            ),
            (
                f"int {name}(auto t) {{ return [=] {{ return {self._expression(['t'])}; }}(); }}",
                f"({given})",
            ),
        ])  # fmt: skip
        self.lines.append(_inside(path, text))
        self.ask(f"{path.removesuffix('::')}::".removeprefix("::") + name + call)

    def _use_in_class(self, path):
        name = f"Use{self.number()}"
        members = [
            f"static constexpr int n = {self.number()};",
            f"int f(one::P, int) {self.body()}",
            f"static int f(long, int) {self.body()}",
            f"friend int f({name}Base, int) {self.body()}",
        ]
        inherited = " ".join(self.random.sample(members, 2))
        base = self.pick("@<T>; @<int>; Alias; Fixed; @<decltype(one::k)>; Near; @<Num<size>>")
        base = base.replace("@", f"{name}Base")
        using = self.pick(["", "", f"using {base}::f;", f"using {base}::n;"])
        value = self.pick(["this->n", *[self._expression(["*this", "T()", "held"])] * 4])
        text = (
            f"template <class T> struct {name}Base {{ {inherited} }};"
            f" template <class T> struct {name} {{ static constexpr int size = sizeof(T);"
            f" using Alias = {name}Base<T>; using Fixed = {name}Base<long>;"
            f" struct Near : {name}Base<char> {{}};"
            f" struct In : {base} {{ {using} two::Q held; int get() {{ return {value}; }} }}; }};"
        )
        self.lines.append(_inside(path, text))
        qualifier = f"{path.removesuffix('::')}::".removeprefix("::")
        self.ask(f"{qualifier}{name}<{self.pick('int; Local')}>::In().get()")
