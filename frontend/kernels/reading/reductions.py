"""Reads a `sycl::reduction` among a launch's arguments."""

from __future__ import annotations

from collections.abc import Iterable

from ....core.tuples import NamedTuple
from ...check.expression import expressions
from ...constants import evaluator, storage
from ...errors import SourceError, UndecidedError
from ...model import tree
from ...model.entities import Alias, Function, Scope, Variable
from ...model.tree import Expression
from ...model.types import Class, Type, Value
from ...names import layout, lookup
from ...preprocess.lexer import lex_at
from ...source import Token, Tokens
from ..host.values import changes, host_constants

_HAS_IDENTITY = "::sycl::has_known_identity_v<__operation, __value>"
_IDENTITY = "::sycl::known_identity_v<__operation, __value>"
_UNKNOWN = "cannot tell this reduction's properties; write them in its call"


class Reduction(NamedTuple):
    reducer: Class
    reset_to: bytes | None  # the identity, if the target's own value is not to count
    has_identity: bool = False  # it was passed to `reduction`

    @property
    def operation(self) -> Type:
        assert isinstance(self.reducer.record.arguments[1], Type)
        return self.reducer.record.arguments[1]

    @property
    def has_state(self) -> bool:
        """Its operation holds values."""
        return not (isinstance(self.operation, Class) and self.operation.record.is_empty)

    def is_asked_for_identity(self, reached: Iterable[Function]) -> bool:
        """Only for one that does not follow from the types."""
        wanted = self.value_type, self.operation
        return any(
            each.owner.is_instance_of("sycl::__identity_source")
            and tuple(each.owner.arguments[:2]) == wanted
            for each in reached
            if each.name == "identity" and each.owner and each.has_this
        )

    @property
    def value_type(self) -> Type:
        assert isinstance(self.reducer.record.arguments[0], Type)
        return self.reducer.record.arguments[0]

    @property
    def size(self) -> int:
        """Of its result, in bytes."""
        count = self.reducer.record.arguments[2]  # of a span's elements; 0 for a single variable
        assert isinstance(count, Value)
        return self.value_type.size * max(int(count.number), 1)


def read(argument: Expression, written: Tokens, scope: Scope) -> Reduction:
    assert isinstance(argument.type, Class)
    reducer, has_identity, has_properties = argument.type.record.arguments
    assert (
        isinstance(reducer, Class)
        and isinstance(has_identity, Value)
        and isinstance(has_properties, Value)
    )
    use = argument.token
    reduction = Reduction(reducer, None, bool(has_identity.number))
    layout.complete(reducer, use)
    if not has_properties.number:
        return reduction
    call = _call_behind(argument)
    if not _surely_resets(written, scope):
        raise UndecidedError(use, _UNKNOWN)
    identity = call.arguments[-3] if has_identity.number else _known_identity(reduction, use)
    value = host_constants.value_of(identity)
    if value is None:
        raise SourceError(
            identity.token, "with initialize_to_identity, the identity must be a constant"
        )
    one = storage.to_bytes(value, reduction.value_type, use)
    return reduction._replace(reset_to=one * (reduction.size // len(one)))


def _known_identity(reduction: Reduction, use: Token) -> Expression:
    scope = reduction.reducer.record.scope.unit.root.members.child()
    for name, type_ in ("__value", reduction.value_type), ("__operation", reduction.operation):
        scope.add(Alias(name, use, scope, None, type_))
    if not evaluator.condition(lex_at(use, _HAS_IDENTITY), scope, use):
        message = "initialize_to_identity needs an identity, and none is known"
        raise SourceError(use, f"{message} for this operation and type; pass one to the reduction")
    return expressions.check_tokens(lex_at(use, _IDENTITY), scope, use)


def _call_behind(argument: Expression) -> tree.Call:
    argument = host_constants.origin_of(argument)
    if not isinstance(argument, tree.Call) or not argument.function.is_library:
        raise UndecidedError(argument.token, _UNKNOWN)
    return argument


def _surely_resets(tokens: Tokens, scope: Scope) -> bool:
    """Whether these tokens, or a variable that they name, hold `initialize_to_identity`."""
    if any(token.kind == "?" for token in tokens):
        return False
    for token in tokens:
        if token.text == "initialize_to_identity":
            return True
        for entity in lookup.unqualified(scope, token.text, token) if token.kind == "NAME" else ():
            if isinstance(entity, Variable) and entity.declaration.initializer is not tokens:
                written = entity.declaration
                if any(each.text == "initialize_to_identity" for each in written.type):
                    return True
                if _surely_resets(written.initializer, entity.scope) and changes.is_settled(entity):
                    return True
    return False
