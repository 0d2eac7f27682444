"""Overload sets: free functions, members, constructors and conversion functions."""

import re

from .probing import Probing

DECLARATIONS = """struct ToInt { operator int() const { return 1; } }; struct FromInt { FromInt(int) {} };
struct ToB { operator B() const { return {}; } }; struct FromA { FromA(const A &) {} };
struct ToRef { int n = 0; operator int &() { return n; } }; struct Pair { int a, b; };
struct Bits { unsigned u : 3; unsigned w : 32; long l : 20; unsigned long q : 40; };
template <class T> T pass(typename Id<T>::type value) { return value; }"""  # noqa: E501
LOCALS = """int i = 1; const int k = 2; short s = 3; float x = 4; Bits bits{}; int row[2]{}; int *p = row;
A a; B b; C c; M m; const B cb; ToRef ref; const int *cp = row; Box<int> box; const Box<A> boxed;"""  # noqa: E501
TEMPLATES = "T; T &; const T &; T &&; const T &&; T *; const T *; V; V &&; typename Id<T>::type"
# Parameter types, and arguments that suit them.
THEMES = [
    (
        """int; long; unsigned; short; char; bool; float; double; int &; const int &; int &&;
        const long &; long &&; E; F; FromInt; const FromInt &; int *; unsigned long""",
        """i; k; s; x; 1; 0; 1L; 1u; 'c'; true; 1.5; e1; f1; u1; S::s1; ToInt(); ref; bits.u;
        bits.w; bits.l; +bits.u; (unsigned)bits.u; +s; (int &&)i; (i ? s : s); (i, s); {1}""",
    ),
    (
        """A; B; C; X; A &; B &; const A &; const B &; const X &; A &&; B &&; const B &&; FromA;
        FromA &&; Box<T>; const Box<T> &; Box<int>; Two<T, V>; Two<T, T>; Two<T, int>; Pair""",
        """a; b; c; m; cb; A(); C(); M(); (B &&)b; (const B &&)cb; ToB(); box; boxed; Sub(); {b};
        Two<int, int>(); Two<A, int>(); Two<A, B>(); {1, 2}; (i ? b : c)""",
    ),
    (
        """int *; const int *; volatile int *; void *; const void *; bool; A *; B *; const A *; X *;
        int *const &; int *&; int (&)[2]; const int (&)[2]; T (&)[2]; T **; decltype(nullptr); long;
        const char *; const int *const *; int **""",
        """p; cp; row; &row; &i; &k; &p; &a; &c; &m; &cb; nullptr; 0; "text"; (void *)p; +row""",
    ),
]


class Overloads(Probing):
    def __init__(self, random):
        super().__init__(random)
        self.lines.append(DECLARATIONS)
        self.statements.append(LOCALS)
        for name in ("f", "g"):
            self.types, self.values = random.choice(THEMES)
            self.count = random.choice([1, 1, 2])
            write = random.choice([self._free, self._free, self._members, self._constructors])
            write(name)
        self._conversions()

    def _heading(self, start):
        types = [self.pick(TEMPLATES if self.chance(30) else self.types) for _ in range(self.count)]
        parameters = [re.sub(r"\(&\)", f"(&p{n})", each) for n, each in enumerate(types)]
        names = [f"class {n}" for n in "TV" if re.search(rf"\b{n}\b", " ".join(types))]
        if self.chance(12):
            names.append("class... P")
            parameters[self.random.randint(self.count - 1, self.count) :] = [
                self.pick("P...; P &&...; const P &...")
            ]
        header = f"template <{', '.join(names)}> " * bool(names)
        return f"{header}{start}({', '.join(parameters)})"

    def _arguments(self):
        return ", ".join(self.pick(self.values) for _ in range(self.count))

    def _free(self, name):
        if self.chance(30):
            self.lines.append(f"{self._heading(f'int {name}')} = delete;")
        for _ in self.times(3, 7):
            self.define(self._heading(f"int {name}"))
        self.attempt(f"try_{name}", "auto &&...x", f"{name}((decltype(x))x...)")
        for _ in range(8):
            callee = self.pick([name, name, name, f"try_{name}", f"try_{name}", f"{name}<int>"])
            self.ask(f"{callee}({self._arguments()})")

    def _members(self, name):
        qualifiers = self.pick(["; const", "&; const &; &&; const &&"])
        for owner, bases in ((f"Base_{name}", ""), (f"Own_{name}", f": Base_{name}")):
            self.lines.append(f"struct {owner} {bases} {{")
            if bases and self.chance(70):
                self.lines.append(f"using Base_{name}::{name};")
            for _ in self.times(1, 4):
                access = "private" if bases and self.chance(10) else "public"
                heading = f"{self._heading(f'int {name}')} {self.pick(qualifiers)}"
                self.lines.append(f"{access}: {heading} {self.body()}")
            self.lines.append("};")
        self.statements.append(f"Own_{name} {name}; const Own_{name} const_{name};")
        self.attempt(f"try_{name}", "auto &&o, auto &&...x", f"((decltype(o))o).{name}(x...)")
        for _ in range(8):
            this, arguments = self.pick(f"{name}; const_{name}; Own_{name}()"), self._arguments()
            self.ask(self.pick([f"{this}.{name}({arguments})", f"try_{name}({this}, {arguments})"]))

    def _constructors(self, name):
        self.lines.append(f"struct {name} {{ int chosen;")
        has_explicit = self.chance(50)  # where they meet nested braces, compilers differ
        for _ in self.times(3, 6):
            heading = self._heading("explicit " * (has_explicit and self.chance(40)) + name)
            self.lines.append(f"{heading} : chosen({self.number()}) {{}}")
        self.lines += ["};", f"int take_{name}({name} made) {{ return made.chosen; }}"]
        self.attempt(f"try_{name}", "auto &&...x", f"{name}((decltype(x))x...).chosen")
        for _ in range(8):
            form = self.pick(
                "@(#).chosen; @{#}.chosen; take_@(#); try_@(#)"
                + ";take_@({#})" * (not has_explicit)
            )
            self.ask(form.replace("@", name).replace("#", self._arguments()))

    def _conversions(self):
        targets = "int; long; short; float; double; bool; char; unsigned"
        for owner in ("Source", "Heir : Source"):
            self.lines.append(f"struct {owner} {{")
            for _ in self.times(1, 2):
                head = self.pick([f"operator {self.pick(targets)}"] * 5 + ["operator T"])
                head = (
                    "template <class T> " * head.endswith("T")
                    + "explicit " * self.chance(20)
                    + head
                )
                self.lines.append(f"{head}() {self.pick('; const')} {self.body()}")
            self.lines.append("};")
        for _ in range(4):
            source, target = self.pick("Source(); Heir(); (const Heir &)Heir()"), self.pick(targets)
            form = self.pick("(@)#; static_cast<@>(#); pass<@>(#); (# ? 1 : 2)")
            self.ask(form.replace("@", target).replace("#", source))
