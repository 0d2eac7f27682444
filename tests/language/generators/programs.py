"""Writes random C++ programs that have no undefined or unspecified behaviour."""

from .expressions import (
    BOOL,
    HELPERS,
    INTEGERS,
    SCALARS,
    Expressions,
    Struct,
    Value,
    bounded,
    safe_operands,
)

INPUTS = 8
WORDS = 512  # the inputs, then what the program reports
REPORT = """
template <class T> constexpr unsigned long bits(T x) { return x; }
constexpr unsigned long bits(double x) { return __builtin_bit_cast(unsigned long, x); }
constexpr unsigned long bits(float x) { return bits(double(x)); }
struct Report {
  unsigned long *next;
  template <class T> void operator()(T x) { *next++ = bits(x); }
};
"""


class Program(Expressions):
    """`source` defines `entry(data)`, which reads the inputs and reports every variable."""

    def __init__(self, random):
        super().__init__(random)
        self.names = 0
        self.structs = []
        self.overloads = random.sample(SCALARS, 4)
        parts = [HELPERS, REPORT, self._overloads()]
        parts += [self._struct() for _ in range(2)]
        parts += [self._function() for _ in range(3)]
        self.source = "\n".join([*parts, self._entry()])

    def _name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def _overloads(self):
        """Which one is chosen tells the exact type of an expression."""
        lines = ["template <class T> constexpr int pick(T) { return -int(sizeof(T)); }"]
        for number, type_ in enumerate(self.overloads):
            lines.append(f"constexpr int pick({type_.name}) {{ return {number}; }}")
        return "\n".join(lines)

    def _struct(self):
        name, members, leaves = self._name("S"), [], []
        for _ in range(self.random.randint(1, 4)):
            member, type_ = self._name("m"), self.random.choice(SCALARS)
            if self.structs and self._chance(25):
                inner = self.random.choice(self.structs)
                members.append(f"{inner.name} {member};")
                leaves += [each._replace(text=f"{member}.{each.text}") for each in inner.leaves]
            elif type_ in INTEGERS and type_.bits <= 32 and self._chance(40):
                width = self.random.randint(1, type_.bits)
                members.append(f"{type_.name} {member} : {width};")
                leaves.append(Value(member, type_, width))
            elif self._chance(25):
                members.append(f"{type_.name} {member}[2];")
                leaves += [Value(f"{member}[{index}]", type_) for index in range(2)]
            else:
                members.append(f"{type_.name} {member};")
                leaves.append(Value(member, type_))
        self.structs.append(Struct(name, leaves))
        return f"struct {name} {{ {' '.join(members)} }};"

    def _function(self):
        """It changes nothing but its own copies, so a call is as pure as any expression."""
        self.scalars, self.arrays, self.objects = [], [], []
        types = [self.random.choice(SCALARS) for _ in range(2)]
        types += [self.random.choice(self.structs)] * self._chance(50)
        parameters = [f"{type_.name} {self._bring_into_scope(type_)}" for type_ in types]
        name, result = self._name("f"), self.random.choice(SCALARS)
        body = [self._declaration(), self._statement(1, in_loop=False)]
        body.append(f"return {self._operand_for(result)};")
        self.functions.append((name, result, types))
        return f"{result.name} {name}({', '.join(parameters)}) {{\n{self._indent(body)}\n}}"

    def _entry(self):
        self.scalars, self.arrays, self.objects = [], [], []
        body = []
        for index in range(INPUTS):
            type_ = self.random.choice(SCALARS)
            read = f"long(data[{index}]) / 7." if type_.kind == "floating" else f"data[{index}]"
            body.append(f"{type_.name} {self._bring_into_scope(type_)} = {read};")
        body += [self._declaration() for _ in range(3)]
        body += [self._statement(2, in_loop=False) for _ in range(self.random.randint(3, 7))]
        body.append(f"Report report{{data + {INPUTS}}};")
        body += [f"report({self._expression(3).text});" for _ in range(6)]
        body += [f"report({each.text});" for each in self.scalars]
        self.scalars, self.arrays, self.objects, self.functions = [], [], [], []
        for _ in range(3):  # with nothing in scope, for the constant evaluator
            name = self._name("k")
            body.append(f"constexpr auto {name} = {self._expression(3).text}; report({name});")
        return f"void entry(unsigned long *data) {{\n{self._indent(body)}\n}}"

    @staticmethod
    def _indent(lines):
        return "\n".join("  " + line for line in "\n".join(lines).splitlines())

    def _bring_into_scope(self, type_):
        name = self._name("v")
        if isinstance(type_, Struct):
            self.objects.append((name, type_))
            self.scalars += [each._replace(text=f"{name}.{each.text}") for each in type_.leaves]
        else:
            self.scalars.append(Value(name, type_))
        return name

    def _declaration(self):
        form, type_ = self.random.randrange(3), self.random.choice(SCALARS)
        if form == 0:
            value = self._operand_for(type_)
            return f"{type_.name} {self._bring_into_scope(type_)} = {value};"
        if form == 1:
            name, length = self._name("a"), self.random.randint(1, 4)
            values = self._list([type_] * length)
            self.arrays.append((name, type_, length))
            self.scalars += [Value(f"{name}[{index}]", type_) for index in range(length)]
            return f"{type_.name} {name}[{length}] = {values};"
        struct = self.random.choice(self.structs)
        values = self._object(struct)
        return f"{struct.name} {self._bring_into_scope(struct)} = {values};"

    def _block(self, depth, in_loop):
        outer = self.scalars[:], self.arrays[:], self.objects[:]
        lines = [self._declaration()] if self._chance(30) else []
        lines += [self._statement(depth, in_loop) for _ in range(self.random.randint(1, 2))]
        self.scalars, self.arrays, self.objects = outer
        return f"{{\n{self._indent(lines)}\n}}"

    def _statement(self, depth, in_loop):
        form = self.random.randrange(10 if depth else 5)
        if form == 4 and in_loop:
            return f"if ({self._expression(1).text}) {self.random.choice(['break', 'continue'])};"
        if form == 3 and self.objects:
            name, struct = self.random.choice(self.objects)
            return f"{name} = {self._object(struct)};"
        if form < 5:
            return self._assignment()
        if form < 7:
            then, otherwise = (self._block(depth - 1, in_loop) for _ in range(2))
            return f"if ({self._expression(2).text}) {then} else {otherwise}"
        if form == 7:
            labels = self.random.sample(["case 0:", "case 1:", "case 2:", "default:"], 3)
            arms = [
                f"{label} {self._block(depth - 1, in_loop)}{' break;' * self._chance(60)}"
                for label in labels
            ]
            return f"switch ({self._integer(1).text} & 3) {{\n{self._indent(arms)}\n}}"
        return self._loop(depth)

    def _loop(self, depth):
        counter, turns = self._name("i"), self.random.randint(1, 5)
        head, tail = self.random.choice([
            (f"for (int {counter} = 0; {counter} < {turns}; {counter}++)", ""),
            (f"unsigned char {counter} = {turns}; while ({counter}--)", ""),
            (f"long {counter} = {turns}; do", f" while (--{counter});"),
        ])  # fmt: skip
        return f"{{ {head} {self._block(depth - 1, in_loop=True)}{tail} }}"

    def _assignment(self):
        target = self._place(1)
        if self._chance(50):
            return f"{target.text} = {self._operand_for(target.type, 3)};"
        is_floating = target.type.kind == "floating"
        operator = self.random.choice(
            ["+", "-", "*", "/"] + ["%", "&", "|", "^", "<<", ">>"] * (not is_floating)
        )
        operand = self._expression(2) if is_floating else self._integer(2)
        left, right, _ = safe_operands(target, operator, operand)
        # The target is bounded by a statement of its own, which could move an index into it.
        place = "r" if not target.width else target.text
        bind = f"auto &r = {target.text}; " * (not target.width)
        bound = f"{place} = {left.text.replace(target.text, place)}; " * (left != target)
        if operator in "+-" and target.type is not BOOL and self._chance(30):
            step = self.random.choice([f"{operator * 2}{place}", f"{place}{operator * 2}"])
            return f"{{ {bind}{place} = {bounded(target, 100).text}; {step}; }}"
        return f"{{ {bind}{bound}{place} {operator}= {right.text}; }}"
