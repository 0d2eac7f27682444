"""Overloaded operators against built-in and rewritten ones, and bit-fields and enumerations."""

from .probing import Probing

FIELD_TYPES = {"int": 32, "unsigned": 32, "long": 64, "unsigned long": 64, "unsigned char": 8}


class Operators(Probing):
    def __init__(self, random):
        super().__init__(random)
        self.lines.append("struct FromInt { FromInt(int) {} };")
        self._comparisons()
        self._against_built_in()
        self._bit_fields()

    def _comparisons(self):
        """Each operator leaves its number in both operands, with a sign that tells their order."""
        self.lines.append("struct Noted { int *at; }; struct Leaf; struct Root;")
        self.lines.append(
            "template <class T> bool note(const T &x, int n) { *x.at = n; return n % 2; }"
            " bool note(int, int n) { return n % 2; }"
        )
        has_inequality = self.chance(50)  # g++ 12 still rewrites an `==` that has a `!=` like it
        for owner in ("Root : Noted", "Leaf : Root"):
            self.lines.append(f"struct {owner} {{")
            for _ in self.times(0, 2):
                header, type_ = self._operand(owner.split()[0])
                symbol = "!=" if has_inequality and "Root :" in owner else "=="
                body = f"{{ return note(*this, {self.number()}); }}"
                self.lines.append(f"{header} bool operator{symbol}({type_}) const {body}")
            self.lines.append("};")
        for _ in self.times(0, 2):
            header, type_ = self._operand("Leaf")
            first, body = self.pick("Root; Leaf"), f"{{ return note(x, {self.number()}); }}"
            self.lines.append(f"{header} bool operator==(const {first} &x, {type_}) {body}")
        self.statements.append("int left, right; Root root{{&left}}; Leaf leaf{{{&right}}};")
        self.statements.append("Root root2{{&right}}; Leaf leaf2{{{&left}}};")
        for _ in range(6):
            first, second = self.pick("root; leaf2; leaf2; 1"), self.pick("root2; leaf; leaf; 1")
            outcome = f"({first} {self.pick('==; !=')} {second})"
            self.ask(
                f"(left = right = 0, {outcome} ? 1 + left + 100 * right : -left - 100 * right)"
            )

    def _operand(self, own):
        type_ = self.pick(f"const {own} &; const Root &; const Noted &; int; long; const T &")
        return "template <class T>" * ("T" in type_), type_

    def _against_built_in(self):
        symbol = self.pick("+; <; |; ==; &&; <<; *")
        result = "bool" if symbol == "==" else "int"
        types = "E; E; F; S; int; long; T; T; const T &; FromInt; ToInt; short"
        self.lines.append(
            "namespace ops { enum E { e0, e1 }; enum F : char { f1 = 1 }; enum class S { s1 };"
        )
        self.lines.append("struct ToInt { operator int() const { return 1; } };")
        for _ in self.times(1, 3):
            parameters = f"{self.pick(types)}, {self.pick(types)}"
            header = "template <class T>" * ("T," in f"{parameters}," or "T &" in parameters)
            value = self.pick("true; false") if symbol == "==" else self.number() + 100
            self.lines.append(
                f"{header} {result} operator{symbol}({parameters}) {{ return {value}; }}"
            )
        self.lines.append("}")
        operands = "ops::e0; ops::e1; ops::e1; ops::f1; ops::S::s1; 1; 2L; short(1); ops::ToInt()"
        for _ in range(6):
            self.ask(f"{self.pick(operands)} {symbol} {self.pick(operands)}")

    def _bit_fields(self):
        fields = []
        for name in "abc":
            type_, bits = self.random.choice(list(FIELD_TYPES.items()))
            width = min(self.random.choice([3, 8, 20, 31, 32]), bits)
            fields.append(f"{type_} {name} : {width};")
        limit = self.pick("1; -1; 0x7fffffff; 0x80000000; 0x100000000")
        self.lines += [
            f"struct Bits {{ {' '.join(fields)} }};",
            f"enum Wide {self.pick('; ; : long; : unsigned long')} {{ low = 1, high = {limit} }};",
            "template <class T> int kind(T) { return sizeof(T) * (T(-1) < T(0) ? -1 : 1); }",
        ]
        self.statements.append("Bits bits{}; bits.a = bits.b = bits.c = -1000003;")
        for _ in range(6):
            forms = """@; @; +@; (unsigned)@; (unsigned long)@; static_cast<long>(@); (0, @);
                (@ = 3); (@ |= 1); decltype(@)(@); decltype(@){@}; low; high; u1; f1; 1; 1u"""
            left = self.pick(forms).replace("@", "bits.a")
            right = self.pick(forms).replace("@", self.pick("bits.b; bits.c"))
            value = f"{left} {self.pick('^; &; |; <')} {right}"
            self.ask(self.pick([value, f"kind({value})", f"kind(~{left})"]))
