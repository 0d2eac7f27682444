"""Reads a `sycl::reduction` among a launch's arguments."""

from __future__ import annotations

from typing import NamedTuple

from ...check.expression import calls
from ...constants import storage
from ...errors import SourceError, UndecidedError
from ...model import tree
from ...model.entities import Scope, Variable
from ...model.tree import Expression
from ...model.types import Class, Type, Value
from ...names import layout, lookup
from ...source import Tokens
from ..host.values import changes, host_constants

_UNKNOWN = "cannot tell this reduction's properties; write them in its call"


class Reduction(NamedTuple):
    reducer: Class
    reset_to: bytes | None  # the identity, if the target's own value is not to count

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
    reduction = Reduction(reducer, None)
    layout.complete(reducer, use)
    if not has_properties.number:
        return reduction
    call = _call_behind(argument)
    if not _surely_resets(written, scope):
        raise UndecidedError(use, _UNKNOWN)
    if has_identity.number:
        identity = call.arguments[-3]
    else:
        identity = calls.call(
            "identity", lookup.member(reducer.record, "identity", use), None, [], use
        )
    value = host_constants.value_of(identity)
    if value is None:
        raise SourceError(
            identity.token, "with initialize_to_identity, the identity must be a constant"
        )
    one = storage.to_bytes(value, reduction.value_type, use)
    return reduction._replace(reset_to=one * (reduction.size // len(one)))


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
