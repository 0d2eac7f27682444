"""Recognises `for (int i = 0; i < 8; ++i)`, and decides how far to unroll it."""

from __future__ import annotations

from ...core.tuples import NamedTuple
from ...frontend.constants import arithmetic
from ...frontend.model import tree, types
from ...frontend.model.entities import Variable

_ARITHMETIC = ("+", "-", "*", "/")
_MOST_LANES = 16  # of a `vec`
_MOST_UNROLLED_NODES = 20_000
# What a body must not hold if it is to be written out several times.
_NOT_REPEATABLE = (tree.Break, tree.Continue, tree.Label, tree.Switch, tree.Declare)


class CountedLoop(NamedTuple):
    loop: tree.Loop
    counter: Variable
    values: range

    @property
    def is_written_out(self) -> bool:
        """The library's loops over lanes and dimensions, which would cost LLVM much more."""
        return (
            self.loop.token.written_at.source.is_library
            and len(self.values) <= _MOST_LANES
            and not any(isinstance(each, _NOT_REPEATABLE) for each in self.loop.body.nodes())
        )

    @property
    def unroll(self) -> int | None:
        """A private array gets into registers only if every loop over it is unrolled."""
        if self.loop.unroll is not None or not _indexes_private_array(self):
            return self.loop.unroll
        size = _unrolled_size(self.loop.body) * len(self.values)
        return 0 if size <= _MOST_UNROLLED_NODES else None


def read(block: tree.Block) -> CountedLoop | None:
    match block.statements:
        case [tree.Declare(variable=counter, value=start), tree.Loop(tests_first=True) as loop]:
            first, end, step = _number(start), _end(loop, counter), _step(loop.step, counter)
        case _:
            return None
    type_ = counter.type
    if first is None or end is None or not step or not isinstance(type_, types.Integer):
        return None
    is_plain = first >= 0 and step > 0 and end + step <= type_.maximum and not type_.qualifiers
    if not (is_plain and _is_only_read(loop.body, counter)):
        return None
    return CountedLoop(loop, counter, range(first, end, step))


def _number(node: tree.Node) -> int | None:
    """A constant, or arithmetic such as `N / 2` in which nothing is negative or overflows."""
    match node:
        case tree.Constant(value=int(value)):
            return value
        case tree.Binary(type=types.Integer() as type_) if node.operator in _ARITHMETIC:
            left, right = _number(node.left), _number(node.right)
            if left is not None and right is not None and left >= 0 and right > 0:
                value = arithmetic.exact(node.operator, left, right, type_.bits)
                return value if 0 <= value <= type_.maximum else None
    return None


def _end(loop: tree.Loop, counter: Variable) -> int | None:
    match loop.condition:
        case tree.Binary(operator="<" | "<=" as operator, left=left, right=right):
            widens = isinstance(left, tree.Convert) and left.type.size >= left.operand.type.size
            read = left.operand if isinstance(left, tree.Convert) and widens else left
            if _reads(read, counter) and (bound := _number(right)) is not None:
                return bound + (operator == "<=")
    return None


def _step(node: tree.Node | None, counter: Variable) -> int | None:
    match node:
        case tree.Block(statements=[only]) | tree.Evaluate(expression=only):
            return _step(only, counter)
        case tree.Postfix(operand=update):
            return _step(update, counter)
        case tree.Update(target=tree.Local(variable=variable), operator="+") if variable is counter:
            return _number(node.value)
    return None


def _reads(node: tree.Node, variable: Variable) -> bool:
    operand = node.operand if isinstance(node, tree.Load) else None
    return isinstance(operand, tree.Local) and operand.variable is variable


def _is_only_read(body: tree.Node, counter: Variable) -> bool:
    nodes = body.nodes()
    uses = [each for each in nodes if type(each) is tree.Local and each.variable is counter]
    reads = [each for each in nodes if type(each) is tree.Load and _reads(each, counter)]
    return len(uses) == len(reads)


def _indexes_private_array(counted: CountedLoop) -> bool:
    return any(
        isinstance(node, tree.Binary)
        and _is_private_array(node.left)
        and any(_reads(each, counted.counter) for each in node.right.nodes())
        for node in counted.loop.body.nodes()
    )


def _is_private_array(address: tree.Node) -> bool:
    """An array of the function's, or one that it was given by reference."""
    if not isinstance(address, tree.AddressOf) or not isinstance(address.operand.type, types.Array):
        return False
    place: tree.Node = address.operand
    while True:
        match place:
            case tree.Local(variable=variable):
                return not variable.is_group_shared
            case tree.Member(object=inner) | tree.AddressOf(operand=inner):
                place = inner
            case tree.Dereference(operand=tree.Binary(left=inner) | inner):
                place = inner
            case tree.Load(operand=tree.Local(variable=variable)):
                return variable.is_parameter and isinstance(variable.type, types.Reference)
            case _:
                return False


def _unrolled_size(node: tree.Node) -> int:
    """In nodes, if the counted loops inside were unrolled too."""
    if isinstance(node, tree.Block) and (counted := read(node)):
        return len(counted.values) * _unrolled_size(counted.loop.body)
    return 1 + sum(map(_unrolled_size, node.children()))
