"""Values that host code surely has at a launch, although C++ does not call them constant."""

from __future__ import annotations

from ..check import variables
from ..constants.interpreter import Interpreter
from ..constants.storage import NotConstantError, Stored
from ..errors import SourceError
from ..model import tree
from ..model.entities import Variable
from ..model.tree import Expression
from ..model.types import Reference
from ..source import Token, Tokens
from ..syntax.brackets import kind_at, start_of_group

# These take their arguments by value or by const reference.
_READERS = frozenset(
    """range nd_range local_accessor accessor properties launch_config cluster_size parallel_for
    nd_launch single_task work_group_scratch_size""".split()
)
_ARITHMETIC = frozenset(("+", "-", "*", "/", "%", "<", "<=", ">=", "==", "!="))


class _HostInterpreter(Interpreter):
    def _cell_of(self, variable: Variable, use: Token) -> list[Stored]:
        if variable.frame is None or not variable.frame.is_host:
            return super()._cell_of(variable, use)
        if not is_settled(variable):
            raise NotConstantError(use, f"'{variable.name}' may change")
        return [self.value(variables.initializer_of(variable))]


def value_of(expression: Expression) -> Stored:
    """None if it is not known."""
    if isinstance(expression, tree.Place):
        expression = tree.Load(expression.type, expression.token, expression)
    try:
        return _HostInterpreter(is_strict=False).value(expression)
    except SourceError:
        return None


def sizes_in(expression: Expression) -> tuple[int, ...] | None:
    """The numbers that a range, or an object around one, holds; None if they are not known."""
    pending = [value_of(expression)]
    sizes = []
    while pending:
        value = pending.pop(0)
        if isinstance(value, list):
            pending[:0] = value
        elif isinstance(value, int):
            sizes.append(value)
        else:
            return None
    return tuple(sizes)


def is_settled(variable: Variable) -> bool:
    """Whether it keeps the value of its initializer. In doubt, it does not."""
    type_ = variables.type_of(variable)
    body = variable.frame.function.declaration.body if variable.frame else None
    if (
        variable.is_parameter
        or isinstance(type_, Reference)
        or not variable.declaration.initializer
    ):
        return False
    return type_.is_const or (
        body is not None
        and all(
            _only_reads(body, index)
            for index, token in enumerate(body)
            if token.text == variable.name and token.order > variable.token.order
        )
    )


def _only_reads(tokens: Tokens, index: int) -> bool:
    before, after = kind_at(tokens, index - 1), kind_at(tokens, index + 1)
    if before in (".", "->", "::"):  # something else of the same name
        return True
    if before in ("&", "++", "--", ">"):
        return False
    if after in _ARITHMETIC or (before in _ARITHMETIC and after in (")", "]", "}", ",", ";")):
        return True
    if before not in ("(", "{", ",") or after not in (")", "}", ","):
        return False
    # A whole argument: of `reader<...>(` or of `reader<...> name(`.
    at = start_of_group(tokens, index) - 1
    at -= kind_at(tokens, at) == "NAME" and kind_at(tokens, at - 1) in ("NAME", ">")
    if kind_at(tokens, at) == ">":
        at = start_of_group(tokens, at, "<", ">") - 1
    return at >= 0 and tokens[at].text in _READERS
