"""The base of the generators that declare rivals at random and ask which one is chosen.

They do not know C++'s rules. Each declaration and each question is a line, and g++ says which lines
are invalid. A question inside `requires` keeps its place even then, and its answer is -1.
"""

import numpy as np

from .sample import Sample

TYPES = """struct A { int v = 1; }; struct B : A {}; struct C : B {}; struct X {}; struct M : B, X {};
enum E { e0, e1 }; enum F : char { f0, f1 }; enum U : unsigned { u0, u1 }; enum class S { s0, s1 };
template <class T> struct Box {}; template <class T, class V> struct Two {}; struct Sub : Box<int> {};
template <class T> struct Id { using type = T; }; template <int N> struct Num {};
template <class T, class V> constexpr bool same = false; template <class T> constexpr bool same<T, T> = true;
template <bool Holds> struct If {}; template <> struct If<true> { using type = int; };"""  # noqa: E501


class Probing:
    def __init__(self, random):
        self.random = random
        self.lines = [TYPES]
        self.later = []  # definitions of what is only declared so far
        self.statements = []
        self._numbers = self._answers = 0

    def chance(self, percent):
        return self.random.randrange(100) < percent

    def pick(self, options):
        """`options` is a list, or a string of them with semicolons between."""
        return self.random.choice(
            options.split(";") if isinstance(options, str) else options
        ).strip()

    def times(self, least, most):
        return range(self.random.randint(least, most))

    def number(self):
        self._numbers += 1
        return self._numbers

    def body(self):
        return f"{{ return {self.number()}; }}"

    def define(self, heading, renamed=None):
        """A function that returns a number of its own. Some get their body only at the end."""
        if self.chance(25):
            self.lines.append(f"{heading};")
            self.later.append(f"{renamed or heading} {self.body()}")
        else:
            self.lines.append(f"{heading} {self.body()}")

    def ask(self, expression):
        self.statements.append(f"data[{self._answers}] = {expression};")
        self._answers += 1

    def attempt(self, name, parameters, expression):
        """Defines a function template that gives the expression's value, or -1 if it is invalid."""
        self.lines.append(
            f"int {name}({parameters}) {{ if constexpr (requires {{ {expression}; }})"
            f" return {expression}; else return -1; }}"
        )

    def sample(self):
        self.random.shuffle(self.later)
        entry = ["void entry(unsigned long *data) {", *self.statements, "}"]
        source = "\n".join([*self.lines, *self.later, *entry])
        return Sample(source, np.zeros(self._answers, np.uint64), is_pruned=True)
