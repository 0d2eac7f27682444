"""Partial and explicit specialisations of classes, variables, functions and members."""

import re

from .probing import Probing

CONCRETE = """int; int; long; A; const int; int *; const int *; int **; int &; int &&; int[2]; A[3];
Box<int>; Box<int *>; Box<Box<A>>; Two<int, int>; Two<int, A>; Num<1>; Num<2>; const Box<int>"""
PATTERNS = """T; T; V; const T; T *; const T *; T **; T &; T &&; T[N]; T[2]; Box<T>; Box<T *>;
Box<V>; Two<T, V>; Two<T, T>; Two<int, T>; Num<N>; W<T>; W<P...>"""
VALUES = "0; 1; 1; 2; 1L; 1u; true; 'a'; e1; 3 - 2"
_KINDS = {"T": "class", "V": "class", "N": "int", "W": "template <class...> class", "P": "class..."}


def _header(text):
    names = [f"{kind} {n}" for n, kind in _KINDS.items() if re.search(rf"\b{n}\b", text)]
    return f"template <{', '.join(names)}>"


def _renamed(text):
    return re.sub(r"\b[TV]\b", lambda found: "V" if found[0] == "T" else "T", text)


class Specializations(Probing):
    def __init__(self, random):
        super().__init__(random)
        self.types = random.sample(CONCRETE.split(";"), 5)  # few, so that they meet
        self._classes()
        self._functions()
        self._members()

    def _classes(self):
        second, patterns, given = self.random.choice([
            ("class Q = int", PATTERNS + ";int" * 8, self.types),
            ("class Q = R *", PATTERNS, self.types),
            ("int Q = 1", "N; N; 0; 1; 2", VALUES),
            ("auto Q = 1", f"N; N; {VALUES}", VALUES),
            ("class... Q", "P...; T, P...; int; V; V, P...", [*self.types, "int, int"]),
        ])  # fmt: skip
        is_class = self.chance(70)
        form = (
            "struct K@ { static constexpr int id = #; };" if is_class else "constexpr int K@ = #;"
        )
        self.lines.append(
            f"template <class R, {second}> " + form.replace("@", "").replace("#", "0")
        )
        for _ in self.times(3, 8):
            first = self.pick(PATTERNS if self.chance(75) else self.types)
            written = f"<{first}{f', {self.pick(patterns)}' * self.chance(70)}>"
            text = form.replace("@", written).replace("#", str(self.number()))
            if is_class and self.chance(25):
                self.lines.append(f"{_header(written)} struct K{written};")
                self.later.append(_renamed(f"{_header(written)} {text}"))
            else:
                self.lines.append(f"{_header(written)} {text}")
        for _ in range(8):
            arguments = self.pick(self.types) + f", {self.pick(given)}" * self.chance(60)
            self.ask(f"K<{arguments}>" + "::id" * is_class)

    def _functions(self):
        extra = self.pick("; ; , int Q = 1; , auto Q = 1; , bool Q = false; , class Q = int")
        more = ["int", "long"] if "class" in extra else VALUES
        shapes = ["T", "T *", "const T *", "Box<T>", "const T &", "T &&", "typename Id<T>::type"]
        self.random.shuffle(shapes)
        arguments = "int; long; int *; const int *; Box<int>; const int &; int &&; A"
        for _ in self.times(4, 9):
            if shapes and self.chance(45):
                shape, bare = shapes.pop(), extra.partition("=")[0]
                again = _renamed(f"template <class T{bare}> int f({shape})")
                self.define(f"template <class T{extra}> int f({shape})", again)
            else:
                written = self.pick(["", "<>", "<int>", "<int *>", f"<int, {self.pick(more)}>"])
                self.lines.append(
                    f"template <> int f{written}({self.pick(arguments)}) {self.body()}"
                )
        self.statements.append("int i = 0; const int k = 0;")
        for _ in range(8):
            written = self.pick(["", "", "", "<int>", "<int *>", f"<int, {self.pick(more)}>"])
            self.ask(f"f{written}({self.pick('1; 1L; i; k; &i; &k; Box<int>(); A()')})")

    def _members(self):
        members = "int f(); template <class Q> int g(Q); static const int n; struct In;"
        self.lines += [
            "constexpr int N = 50, Z = 60;",
            f"template <class T, int N = 1> struct H {{ {members} }};",
            f"template <class T, int Z> struct H<T *, Z> {{ {members} }};",
        ]
        owners = [("class V, int I", "H<V, I>"), ("class T, int Y", "H<T *, Y>")]
        for type_ in self.random.sample(["int", "long", "int *"], 2):
            owners.append(("", f"H<{type_}{self.pick('; , 1; , 2')}>"))
        for header, owner in owners:
            value = f"{self.number() * 100} + {self.pick('N; Z; 0')}"
            forms = [
                f"int {owner}::f() {{ return {value}; }}",
                f"template <class R> int {owner}::g(R) {{ return {value} + sizeof(R); }}",
                f"const int {owner}::n = {value};",
                f"struct {owner}::In {{ int id = {value}; }};",
                f"template <> int {owner}::g(char) {{ return {value} + 5; }}",
            ]
            for form in forms[:4] if header else self.random.sample(forms, 2):
                self.lines.append(f"template <{header}> {form}")
        for _ in range(6):
            owner = f"H<{self.pick('int; long; int *; A *')}{self.pick('; , 1; , 2')}>"
            self.ask(owner + self.pick("().f(); ().g(1); ().g('c'); ::n; ::In().id"))
