"""Writes random C++ expressions that have no undefined or unspecified behaviour.

They have no side effects, so the order of operands cannot matter. Whatever could
overflow, divide by zero or shift too far has an operand bounded first, by plain C++ that keeps
its type: the conversions around the operator are then still the compiler's to get right.
"""

from typing import NamedTuple


class Scalar(NamedTuple):
    name: str
    bits: int
    kind: str  # signed, unsigned or floating


BOOL = Scalar("bool", 1, "unsigned")
INT, UNSIGNED = Scalar("int", 32, "signed"), Scalar("unsigned", 32, "unsigned")
LONG, UNSIGNED_LONG = Scalar("long", 64, "signed"), Scalar("unsigned long", 64, "unsigned")
FLOAT, DOUBLE = Scalar("float", 32, "floating"), Scalar("double", 64, "floating")
SMALL = [
    Scalar("char", 8, "signed"),
    Scalar("signed char", 8, "signed"),
    Scalar("unsigned char", 8, "unsigned"),
    Scalar("short", 16, "signed"),
    Scalar("unsigned short", 16, "unsigned"),
]
INTEGERS = [INT, UNSIGNED, LONG, UNSIGNED_LONG, *SMALL]
SCALARS = [*INTEGERS, FLOAT, DOUBLE, BOOL]
SUFFIXES = {INT: "", UNSIGNED: "u", LONG: "L", UNSIGNED_LONG: "ul", FLOAT: "f", DOUBLE: ""}
EDGES = [0, 1, 2, 7, 127, 128, 255, 32767, 65535, 2**24 + 1, 2**31 - 1, 2**32 - 1, 2**63 - 1]
REALS = ["0.", "1.", ".1", "2.5", "1e-3", "255.9", "16777217.", "3e9", "1e-40"]

HELPERS = """
template <class T> constexpr T bounded(T x, T limit) {
  return x > -limit && x < limit ? x : T(1);
}
template <class T> constexpr T divisor(T x) { return x == 0 || x == T(-1) ? T(3) : x; }
template <class T> constexpr T magnitude(T x) { return x < 0 ? -x : x; }
"""


class Value(NamedTuple):
    text: str
    type: Scalar
    width: int = 0  # of a bit-field

    @property
    def promoted(self):
        if self.type.kind == "floating":
            return self.type
        bits = self.width or self.type.bits
        if bits < 32 or (bits == 32 and self.type.kind == "signed"):
            return INT
        return UNSIGNED if bits == 32 else self.type


def common_type(first, second):
    order = [INT, UNSIGNED, LONG, UNSIGNED_LONG, FLOAT, DOUBLE]
    return max(first.promoted, second.promoted, key=order.index)


def bounded(value, limit):
    """The value with its promoted type, but small."""
    type_ = value.promoted
    if type_.kind == "unsigned":
        return Value(f"({value.text} % {limit}u)", type_)
    return Value(f"bounded<{type_.name}>({value.text}, {limit})", type_)


def convertible(value, target):
    """The value, or a smaller one if converting it would be undefined."""
    if value.type.kind != "floating" or target.kind == "floating" or target is BOOL:
        return value
    small = bounded(value, 2 ** min(target.bits - 1, 62) - 1)
    return small._replace(text=f"magnitude({small.text})") if target.kind == "unsigned" else small


def safe_operands(left, operator, right):
    """Both operands, bounded as far as the operator needs, and the result's type."""
    type_ = common_type(left, right)
    if operator in ("<<", ">>"):
        count = right._replace(text=f"({right.text} & {left.promoted.bits - 1})")
        return left, count, left.promoted
    if type_.kind == "floating":  # never infinite, so never a NaN, whose bits may differ
        left, right = bounded(left, 2**31 - 1), bounded(right, 2**31 - 1)
        if operator == "/":
            right = right._replace(text=f"(magnitude({right.text}) + 1)")
    elif operator in "/%":
        right = Value(f"divisor(+{right.text})", right.promoted)
    elif operator in "+-*" and type_.kind == "signed":
        limit = 2 ** (type_.bits // 2 - 1 if operator == "*" else 30) - 1
        left, right = (
            each if (each.width or each.type.bits) <= 8 else bounded(each, limit)
            for each in (left, right)
        )
    return left, right, type_


class Struct(NamedTuple):
    name: str
    leaves: list[Value]  # the scalars in it, nested ones too, by their paths


class Expressions:
    def __init__(self, random):
        self.random = random
        self.functions = []  # name, result, parameters
        self.scalars = []  # the places in scope
        self.arrays = []  # name, element, length
        self.objects = []  # name, struct

    def _chance(self, percent):
        return self.random.randrange(100) >= 100 - percent

    def _list(self, types):
        """Inner braces are left out, and so are some values at the end."""
        given = types[: self.random.randint(0, min(len(types), 4))]
        return f"{{{', '.join(self._cast(type_, 1).text for type_ in given)}}}"

    def _object(self, struct):
        names = [name for name, type_ in self.objects if type_ is struct]
        if names and self._chance(60):
            return self.random.choice(names)
        return struct.name + self._list([each.type for each in struct.leaves])

    def _place(self, depth):
        if not (self.arrays and depth and self._chance(25)):
            return self.random.choice(self.scalars)
        name, type_, length = self.random.choice(self.arrays)
        index = f"{self._integer(depth - 1).text} % {length}ul"
        return Value(self.random.choice([f"{name}[{index}]", f"(*({name} + {index}))"]), type_)

    def _literal(self):
        type_ = self.random.choice(list(SUFFIXES))
        if type_.kind == "floating":
            text = self.random.choice(REALS)
        else:
            limit = 2 ** (type_.bits - (type_.kind == "signed"))
            text = str(self.random.choice([each for each in EDGES if each < limit]))
        return Value(f"({'-' * self._chance(25)}{text}{SUFFIXES[type_]})", type_)

    def _operand_for(self, type_, depth=2):
        return convertible(self._expression(depth), type_).text

    def _cast(self, type_, depth):
        operand = self._operand_for(type_, depth)
        spellings = [f"(({type_.name}){operand})", f"static_cast<{type_.name}>({operand})"]
        return Value(self.random.choice(spellings), type_)

    def _integer(self, depth):
        value = self._expression(depth)
        if value.type.kind != "floating":
            return value
        return Value(f"int({convertible(value, INT).text})", INT)

    def _expression(self, depth):
        form = self.random.randrange(12) if depth else 0
        if form == 0:
            return self._place(depth) if self.scalars and self._chance(75) else self._literal()
        depth -= 1
        if form == 1:
            return self._cast(self.random.choice(SCALARS), depth)
        if form == 2:
            return self._unary(depth)
        if form == 3:
            condition, *arms = (self._expression(depth) for _ in range(3))
            # Compilers differ on whether the result is still a bit-field.
            one, other = (Value(f"(+{a.text})", a.promoted) if a.width else a for a in arms)
            type_ = one.type if one.type == other.type else common_type(one, other)
            return Value(f"({condition.text} ? {one.text} : {other.text})", type_)
        if form == 4:
            operator = self.random.choice(["<", "<=", ">", ">=", "==", "!=", "&&", "||"])
            left, right = self._expression(depth), self._expression(depth)
            return Value(f"({left.text} {operator} {right.text})", BOOL)
        if form == 5:
            return Value(f"pick({self._expression(depth).text})", INT)
        if form == 6 and self.functions:
            name, result, parameters = self.random.choice(self.functions)
            arguments = [
                self._object(each) if isinstance(each, Struct) else self._operand_for(each, depth)
                for each in parameters
            ]
            return Value(f"{name}({', '.join(arguments)})", result)
        operator = self.random.choice(["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"])
        operand = self._expression if operator in "+-*/" else self._integer
        left, right, type_ = safe_operands(operand(depth), operator, operand(depth))
        return Value(f"({left.text} {operator} {right.text})", type_)

    def _unary(self, depth):
        operator = self.random.choice("+-~!")
        operand = self._integer(depth) if operator == "~" else self._expression(depth)
        if operator == "-" and operand.promoted.kind == "signed":
            operand = bounded(operand, 2**31 - 1)
        return Value(f"({operator}{operand.text})", BOOL if operator == "!" else operand.promoted)
