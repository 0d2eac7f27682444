"""Works out all the local sizes that a launch may have, for inference, or why it cannot.

The size is evaluated as any host constant. Where that meets a parameter, it is evaluated again for
each call of that function, and so on outwards.
"""

from __future__ import annotations

from collections.abc import Iterator

from ....core.description import Sizes
from ... import limits
from ...check.conversion import conversions
from ...check.expression import expressions
from ...check.objects import variables
from ...constants.storage import Address, NotConstantError, Stored
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Frame, Variable
from ...model.tree import Expression
from ...names import terminals
from ...source import Token
from ..host.values import changes, host_constants
from ..host.values.callers import Call, Callers, OneSidedError, identity_of
from .launch import Launch

_MOST_PATHS = 512  # of calls that lead to one launch
_DIFFERS_ON_HOST = "the host's compiler may read other text here, as under '#ifdef __NVPTX__'"


class _NeedsCaller(Exception):
    def __init__(self, parameter: Variable) -> None:
        self.parameter = parameter


class _OnePath(host_constants.HostInterpreter):
    """Evaluates under the assumption that each of some functions is called at a given place."""

    def __init__(self, calls: dict[Frame, Call], trusts_text: bool) -> None:
        super().__init__(False, limits.HOST_VALUE_STEPS)
        self._calls, self._trusts_text = calls, trusts_text
        self.first_doubt: SourceError | None = None  # the interpreter may pass over it at first

    def local_size(self, extent: Expression) -> Sizes:
        made = host_constants.origin_of(extent)
        if isinstance(made, tree.Local) and made.variable.is_parameter:
            return self.local_size(self._argument(made.variable, made.token))
        if isinstance(made, tree.Construct) and len(made.arguments) >= 2:
            numbers = host_constants.numbers_in(self.held_by(made.arguments[1]))
        else:  # its global and its local range come first
            whole = self.held_by(made)
            numbers = host_constants.numbers_in(whole[1]) if isinstance(whole, list) else None
        if not numbers:
            raise SourceError(extent.token, "its range is not known")
        return numbers

    def _cell_of(self, variable: Variable, use: Token) -> list[Stored]:
        if not (variable.is_parameter and variable.frame and variable.frame.is_host):
            try:
                return super()._cell_of(variable, use)
            except NotConstantError as error:
                self.first_doubt = self.first_doubt or error
                raise
        self.count(1, use)
        value = self.held_by(self._argument(variable, use))
        is_reference = isinstance(variable.type, types.Reference)
        return [Address([value], 0) if is_reference else value]

    def _argument(self, parameter: Variable, use: Token) -> Expression:
        frame, name = parameter.frame, parameter.name
        assert frame is not None
        written = frame.function.declaration.parameters
        index = next((i for i, each in enumerate(written) if each.token is parameter.token), None)
        if index is None or frame.function.is_lambda:
            raise SourceError(use, f"'{name}' is a parameter of a lambda")
        if any(each.is_pack for each in written[: index + 1]):
            raise SourceError(use, f"'{name}' is in a pack of parameters, or follows one")
        if not changes.is_unchanged_parameter(parameter):
            raise SourceError(use, f"'{name}' may change")
        if frame not in self._calls:
            raise _NeedsCaller(parameter)
        at, arguments, scope = self._calls[frame]
        if index < len(arguments):
            tokens = arguments[index]
        else:
            tokens, scope = written[index].initializer[1:], frame.function.scope
            if not tokens or self._calls[frame].scope.unit is not scope.unit:
                raise SourceError(at, f"this call leaves '{name}' to a default from elsewhere")
        if not self._trusts_text and scope.unit.differs_on_host(tokens, scope):
            raise OneSidedError(tokens[0], _DIFFERS_ON_HOST)
        given = expressions.check(terminals.parse_initializer(tokens, scope, tokens[0]), scope)
        type_ = types.without_reference(variables.type_of(parameter)).plain
        is_same = str(type_).startswith("sycl::") and str(given.type.plain) == str(type_)
        return given if is_same else conversions.convert(given, type_)


def local_sizes(launch: Launch, callers: Callers) -> tuple[Sizes, ...]:
    """Raises a `SourceError` that gives the reason if they are not all known."""
    if launch.differs_on_host and not callers.trusts_text:
        raise OneSidedError(launch.token, _DIFFERS_ON_HOST)
    if launch.nd_range is None:
        raise SourceError(launch.token, "this launch has no nd_range that can be read")
    return tuple(dict.fromkeys(_sizes(launch.nd_range, callers)))


def _sizes(extent: Expression, callers: Callers) -> Iterator[Sizes]:
    paths: list[dict[Frame, Call]] = [{}]
    for calls in paths:
        try:
            yield (path := _OnePath(calls, callers.trusts_text)).local_size(extent)
        except NotConstantError as error:
            raise path.first_doubt or error from None
        except _NeedsCaller as need:
            frame, use = need.parameter.frame, need.parameter.token
            assert frame is not None
            try:
                found = callers.of(frame.function)
            except SourceError as error:
                message = f"'{need.parameter.name}' is a parameter, and {error.message}"
                raise type(error)(error.token, message) from None
            inner = {identity_of(each.function) for each in (frame, *calls)}
            if any(e.scope.frame and identity_of(e.scope.frame.function) in inner for e in found):
                raise SourceError(use, f"'{frame.function.name}' may call itself") from None
            paths += [{**calls, frame: each} for each in found]
            if len(paths) > _MOST_PATHS:
                raise SourceError(use, f"over {_MOST_PATHS} chains of calls lead here") from None
