"""Concepts, `requires` and SFINAE on functions, members and partial specialisations."""

from .probing import Probing

DECLARATIONS = """struct Has { using type = int; static constexpr bool value = true; int get() const; };
struct Lacks { static constexpr bool value = false; }; class Hides { using type = int; int get(); friend A; };
class Secret : A {}; class Made { Made(int); friend X; }; struct Open { Open(int); };
struct Shy : Has { private: using Has::get; }; class Mute { operator int() const; };
void take_a(const A &); void take_pointer(const A *); void take_int(int);"""  # noqa: E501
ATOMS = """sizeof(@) > 1; sizeof(@) <= 4; __is_class(@); __is_enum(@); same<@, int>; @::value;
sizeof(typename @::type) == 4; requires { typename @::type$ }; requires(@ t) { t.get()$ };
requires(@ t) { t + 1$ }; requires(@ t) { take_a(t)$ }; requires(@ *t) { take_pointer(t)$ };
requires { @(1)$ }; requires(@ t) { take_int(t)$ }; requires(@ t) { t.v$ };
requires(@ t) { { +t } -> Small$ }; requires { requires @::value$ }"""
ARGUMENTS = (
    "int; char; double; E; S; A; C; X; Has; Lacks; Hides; Secret; Made; Open; Shy; Mute; int *"
)


class Constraints(Probing):
    def __init__(self, random):
        super().__init__(random)
        self.lines += [DECLARATIONS, "template <class T> concept Small = sizeof(T) <= 4;"]
        self.concepts = ["Small"]
        for number in range(4):
            self.lines.append(f"template <class Q> concept C{number} = {self._condition('Q', 1)};")
            self.concepts.append(f"C{number}")
        self._functions()
        self._classes()
        for _ in range(3):
            self.ask(f"{self.pick(self.concepts)}<{self.pick(ARGUMENTS)}>")

    def _condition(self, name, depth):
        if depth and self.chance(55):
            left, right = (self._condition(name, depth - 1) for _ in range(2))
            return f"({left} {self.pick('&&; &&; ||')} {right})"
        if self.chance(60):
            concept = f"{self.pick(self.concepts)}<{name}>"
            return f"(!{concept})" if self.chance(15) else concept
        return f"({self.pick(ATOMS).replace('@', name).replace('$', ';')})"

    def _functions(self):
        self.define("template <class T> int f(T *)")
        for concept in self.random.sample(self.concepts, self.random.randint(2, 5)):
            condition = self._condition("@", 1)
            form = self.pick([
                f"template <class @> requires {condition} int f(@ *)",
                f"template <class @> int f(@ *) requires {condition}",
                f"template <{concept} @> int f(@ *)",
                f"template <{concept} @> requires {condition} int f(@ *)",
                f"int f({concept} auto *)",
            ])  # fmt: skip
            self.define(form.replace("@", "T"), form.replace("@", "V"))
        self.attempt("try_f", "auto *x", "f(x)")
        for name in self.random.sample(self.concepts, 2):
            heading = f"template <class T, typename If<{name}<T>>::type = 0> int g(T *, int)"
            self.define(heading, heading.replace(" = 0", ""))
        self.define("template <class T> int g(T *, long)")
        self.attempt("try_g", "auto *x", "g(x, 0)")
        for _ in range(8):
            self.ask(f"{self.pick('f; try_f; try_f; try_g')}(({self.pick(ARGUMENTS)} *)data)")

    def _classes(self):
        members = []
        self.lines.append("template <class T> struct K { static constexpr int id = 0; };")
        for _ in self.times(2, 4):
            concept, condition = self.pick(self.concepts), self._condition("T", 1)
            header = self.pick(
                [f"template <{concept} T>", f"template <class T> requires {condition}"]
            )
            self.lines.append(
                f"{header} struct K<T> {{ static constexpr int id = {self.number()}; }};"
            )
            members.append(f"int get() requires {self._condition('T', 1)}")
        members = list(dict.fromkeys(["int get()", *members]))
        self.lines += ["template <class T> struct H {", *(f"{each};" for each in members), "};"]
        for each in members:
            self.later.append(
                f"template <class T> {each.replace('get', 'H<T>::get', 1)} {self.body()}"
            )
        self.attempt("try_get", "auto x", "x.get()")
        for _ in range(6):
            self.ask(self.pick("K<@>::id; try_get(H<@>())").replace("@", self.pick(ARGUMENTS)))
