"""Where `goto` and `switch` jump to, and what they may not jump over."""

from __future__ import annotations

from collections.abc import Iterator

from ...constants import arithmetic, evaluator
from ...errors import SourceError, unsupported
from ...model import jumps, tree, types
from ...model.entities import Scope
from ...model.tree import Label, Statement
from ...model.types import Type
from ...names import terminals
from ...source import Token, Tokens
from ...syntax.brackets import find, kind_at
from ...syntax.parser import Syntax
from ..conversion import conversions
from . import statements

_LONGEST_RANGE = 256


class Labels:
    """Those of one function."""

    def __init__(self) -> None:
        self.switches: list[tree.Switch] = []  # around the current statement
        self.has_jumps = False
        self._named: dict[str, Label] = {}
        self._defined: set[str] = set()

    def named(self, name: Token) -> Label:
        self.has_jumps = True
        return self._named.setdefault(name.text, Label(name, name.text))

    def define(self, name: Token) -> Label:
        if name.text in self._defined:
            raise SourceError(name, f"the label '{name.text}' is defined twice")
        self._defined.add(name.text)
        return self.named(name)

    def case(self, tokens: Tokens, scope: Scope) -> Label:
        """`case N` or `default`."""
        use = tokens[0]
        if not self.switches:
            raise SourceError(use, f"'{use.text}' is not inside a switch")
        switch = self.switches[-1]
        numbers = _case_numbers(tokens, switch.value.type, scope) if use.kind == "case" else [None]
        label = Label(use, use.text)
        for number in numbers:
            if (first := switch.cases.setdefault(number, label)) is not label:
                raise SourceError(
                    use, "this case is there twice", [(first.token, "the first is here")]
                )
        return label

    def undefined(self) -> Iterator[SourceError]:
        for name, label in self._named.items():
            if name not in self._defined:
                yield SourceError(label.token, f"there is no label '{name}'")

    def skipped_initializers(self, body: Statement) -> Iterator[SourceError]:
        if not self.has_jumps:
            return
        declared = jumps.declared_at(body)
        for jump, before in declared.items():
            for label in _targets(jump):
                for each in jumps.entered(before, declared.get(label, [])):
                    if not isinstance(each.value, tree.Uninitialized):
                        name = each.variable.name
                        message = f"a jump here passes over the initializer of '{name}'"
                        yield SourceError(
                            label.token, message, [(each.token, "it is declared here")]
                        )


def check_switch(body: statements.Body, syntax: Syntax, scope: Scope) -> list[Statement]:
    before, written = body.header(syntax.children[0], scope)
    declared, value = body.condition(written, scope, syntax.token)
    value = conversions.promote(conversions.to_scalar(value))
    if not isinstance(types.representation(value.type), types.Integer):
        raise SourceError(value.token, f"cannot switch on a '{value.type}'")
    switch = tree.Switch(syntax.token, value, tree.Block(syntax.token, []), {})
    body.labels.has_jumps = True
    body.labels.switches.append(switch)
    switch.body = body.nested(syntax.children[1], scope)
    body.labels.switches.pop()
    return [*before, *declared, switch]


def _case_numbers(tokens: Tokens, switched: Type, scope: Scope) -> range:
    """One, or GNU's `first ... last`."""
    use, dots = tokens[0], find(tokens, ("...",))
    if kind_at(tokens, dots - 1) == "sizeof":
        dots = len(tokens)
    first = _case_number(use, tokens[1:dots], switched, scope)
    last = _case_number(use, tokens[dots + 1 :], switched, scope) if dots < len(tokens) else first
    if last - first >= _LONGEST_RANGE:
        raise unsupported(use, f"a case range of more than {_LONGEST_RANGE} values is")
    return range(first, last + 1)


def _case_number(use: Token, tokens: Tokens, switched: Type, scope: Scope) -> int:
    value = evaluator.value_of(terminals.parse_tokens("expression", tokens, scope, use), scope)
    are_integers = types.is_integral(value.type) and types.is_integral(switched)
    if value.type is not switched and not are_integers:
        raise SourceError(use, f"a case of type '{value.type}' in a switch on '{switched}'")
    return int(arithmetic.convert(value.number, switched))


def _targets(jump: tree.Node) -> list[Label]:
    if isinstance(jump, tree.Switch):
        return list(jump.cases.values())
    return [jump.label] if isinstance(jump, tree.Goto) else []
