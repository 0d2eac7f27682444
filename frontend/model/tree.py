"""The typed tree. Nothing in it is implicit, and no expression has a reference type.

An expression either names a place in memory (`Place`) or makes a value. A value of class or array
type is made directly in the place that it initialises.
"""

from __future__ import annotations

from collections import abc
from collections.abc import Callable
from typing import ClassVar, TypeVar

from ..errors import SourceError
from ..records import field, record
from ..source import Token
from .entities import Argument, Entity, Field, Function, Variable
from .types import Integer, Type, innermost_element

Result = TypeVar("Result")


class Node:
    """`PARTS` names the attributes that hold nodes or lists of nodes."""

    PARTS: ClassVar[tuple[str, ...]] = ()

    def children(self) -> list[Node]:
        children: list[Node] = []
        for name in self.PARTS:
            part = getattr(self, name)
            if type(part) is list:
                children += part
            elif part is not None:
                children.append(part)
        return children

    def nodes(self) -> list[Node]:
        """This one and all below it, parents first."""
        nodes = [self]
        for node in nodes:
            if node.PARTS:
                nodes += node.children()
        return nodes

    def has_effects(self) -> bool:
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            if isinstance(node, (Assign, Update, Call, IndirectCall, Intrinsic, Compound)):
                return True
            pending += node.children()
        return False


@record
class Expression(Node):
    type: Type
    token: Token


class Place(Expression):
    is_expiring = False  # an xvalue, which rvalue references bind to


@record
class Operation(Expression):
    PARTS = ("operand",)
    operand: Expression

    def children(self) -> list[Node]:
        return [self.operand]


# ---- Places ----


@record
class Local(Place):
    variable: Variable


@record
class Global(Place):
    """A constant that outlives the kernel, whether at namespace scope or in a function."""

    variable: Variable


@record
class FunctionName(Place):
    """Until one of the `entities` is chosen, it has no `function` and the type `OVERLOADED`."""

    function: Function | None
    entities: abc.Sequence[Entity]
    explicit: abc.Sequence[Argument] | None


@record
class String(Place):
    data: bytes  # without the final null

    @property
    def character(self) -> Integer:
        element = innermost_element(self.type).plain
        assert isinstance(element, Integer)
        return element

    @property
    def units(self) -> list[int]:
        character, size = self.character, self.character.size
        pieces = (self.data[at : at + size] for at in range(0, len(self.data), size))
        return [character.wrap(int.from_bytes(each, "little")) for each in pieces]


@record
class Member(Place):
    PARTS = ("object",)
    object: Expression
    field: Field
    is_conversion: bool = False  # of an object to its base


class Dereference(Operation, Place):
    pass


@record
class MemberAt(Dereference):
    """`whole.*pointer`. The operand computes the address from these two, for all but constants."""

    whole: Expression
    pointer: Expression


class Temporary(Operation, Place):
    """Gives a value a place, until the full expression ends or the reference bound to it does."""

    is_expiring = True
    is_extended = False
    constant: Variable | None = None  # see constants/images.py


@record
class Assign(Place):
    """A scalar `value`, or a place of the same class, is evaluated before `target`."""

    PARTS = ("target", "value")
    target: Expression
    value: Expression


@record
class Update(Place):
    """`target op= value`, computed in `value`'s type (for shifts, in `computed_as`)."""

    PARTS = ("target", "value")
    target: Expression
    operator: str
    value: Expression
    computed_as: Type


# ---- Values ----


@record
class Constant(Expression):
    value: int | float


class This(Expression):
    pass


def own_field(node: Node) -> Field | None:
    """The field, if this is `this->field` or a lambda's use of a capture."""
    match node:
        case Member(object=Dereference(operand=This())):
            return node.field
    return None


class Load(Operation):
    """The value in a place; for a class or an array, a copy of its bytes."""


class AddressOf(Operation):
    """Also the decay of an array, whose address is that of its first element."""


class Convert(Operation):
    """Between scalar types, or to void."""


class BitCast(Operation):
    """The bytes in a place, as another type."""


class Postfix(Operation):
    """The value that the target of an `Update` had before it."""


@record
class Rebase(Operation):
    """A pointer, which may be null, moved along `path` to a base or back to the derived class."""

    path: list[Field]
    is_downcast: bool
    ignores_access: bool = False  # as a cast in C's spelling does


@record
class Unary(Operation):
    operator: str


@record
class Binary(Expression):
    """Operands have one type, but for shifts and a pointer plus or minus a `long`."""

    PARTS = ("left", "right")
    operator: str
    left: Expression
    right: Expression

    def children(self) -> list[Node]:
        return [self.left, self.right]


@record
class Conditional(Expression):
    """Also `&&` and `||`. To choose between places, it chooses between their addresses."""

    PARTS = ("condition", "if_true", "if_false")
    condition: Expression
    if_true: Expression
    if_false: Expression


@record
class Sequence(Expression):
    PARTS = ("discarded", "value")
    discarded: Expression
    value: Expression


@record
class Compound(Expression):
    """A statement expression."""

    PARTS = ("statements", "value")
    statements: list[Statement]
    value: Expression | None


@record
class Call(Expression):
    """`this` comes first. References and classes are passed by address."""

    PARTS = ("arguments",)
    function: Function
    arguments: list[Expression]
    is_right_to_left: bool = False  # as for an assignment operator
    is_virtual: bool = False  # only host code may have such a call

    def evaluated(self, value: Callable[[Expression], Result]) -> list[Result]:
        step = -1 if self.is_right_to_left else 1
        return [value(each) for each in self.arguments[::step]][::step]


@record
class Construct(Call):
    """Runs a constructor on the place that is being initialised."""

    zero_first: bool = False


@record
class IndirectCall(Expression):
    """Only for constant evaluation."""

    PARTS = ("pointer", "arguments")
    pointer: Expression
    arguments: list[Expression]


@record
class Intrinsic(Expression):
    PARTS = ("arguments",)
    name: str
    arguments: list[Expression]


@record
class Fields(Expression):
    PARTS = ("values",)
    fields: list[Field]
    values: list[Expression]


class DefaultMember(Operation):
    """A value among `Fields` in which `This` is the object that they make."""


@record
class Elements(Expression):
    """An array: `values`, then `filler` once for each element that is left."""

    PARTS = ("values", "filler")
    values: list[Expression]
    filler: Expression | None


class Zero(Expression):
    pass


class Uninitialized(Expression):
    pass


@record
class HostValue(Expression):
    """Host code of which only the type is known. `error` says why no kernel may reach it."""

    error: SourceError


@record
class Braced(Expression):
    """`{a, b}` on its way to an initialisation; it never reaches a finished tree."""

    elements: list[Expression]
    designators: list[Token | None]
    is_unevaluated: bool = False
    fits: dict[Type, bool] = field(default_factory=dict)  # the classes that it was tried on


# ---- Statements ----


@record
class Statement(Node):
    token: Token


@record
class Block(Statement):
    """Objects declared in it are destroyed at its end."""

    PARTS = ("statements",)
    statements: list[Statement]


@record
class Declare(Statement):
    PARTS = ("value",)
    variable: Variable
    value: Expression


@record
class Initialize(Statement):
    """A constructor's first value for a base or a field."""

    PARTS = ("target", "value")
    target: Expression
    value: Expression


@record
class Evaluate(Statement):
    PARTS = ("expression",)
    expression: Expression


@record
class If(Statement):
    PARTS = ("condition", "then", "otherwise")
    condition: Expression
    then: Statement
    otherwise: Statement | None


@record
class Loop(Statement):
    PARTS = ("condition", "body", "step")
    condition: Expression | None
    body: Statement
    step: Statement | None = None
    tests_first: bool = True
    unroll: int | None = None  # 0 asks for as much as possible


@record
class Label(Statement):
    """The target of a `goto` or of a `switch`."""

    name: str


@record
class Switch(Statement):
    PARTS = ("value", "body")
    value: Expression
    body: Statement
    cases: dict[int | None, Label]  # None is the default


@record
class Goto(Statement):
    label: Label


class Break(Statement):
    pass


class Continue(Statement):
    pass


@record
class Return(Statement):
    PARTS = ("value",)
    value: Expression | None


@record
class Asm(Statement):
    """Inline PTX. `outputs` are places; constraints are those of the outputs, then the inputs."""

    PARTS = ("outputs", "inputs")
    template: str
    constraints: list[str]
    outputs: list[Expression]
    inputs: list[Expression]
    clobbers_memory: bool
