"""`asm("..." : outputs : inputs : clobbers)`. LLVM aborts on a bad one, so all is checked here."""

from __future__ import annotations

import re

from ...constants import evaluator, literals
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Scope
from ...model.tree import Expression
from ...source import Token, Tokens, spell
from ...syntax.brackets import expect, find, inside, split
from ..conversion import conversions, ranking
from ..expression import expressions

# What a register of each constraint holds: its size, and whether it is floating-point.
_REGISTERS = {"h": (2, False), "r": (4, False), "l": (8, False), "f": (4, True), "d": (8, True)}


def check(tokens: Tokens, scope: Scope, use: Token) -> tree.Asm:
    at = find(tokens, ("(",))
    expect([use, *tokens], at + 1, "(")
    sections: list[Tokens] = [[]]
    contents, index = inside(tokens, at), 0
    while index < len(contents):
        token = contents[index]
        if token.kind in (":", "::"):
            sections += [[] for _ in token.kind]
        else:
            sections[-1] += contents[index : index + token.width]
        index += token.width
    text, written_outputs, written_inputs, clobbers = (*sections, [], [], [])[:4]
    if not text or any(token.kind != "STRING" for token in text):
        raise SourceError(use, "expected the PTX as a string literal")
    statement = tree.Asm(
        use, literals.string(text).decode(errors="replace"), [], [], [], bool(clobbers)
    )
    if re.search(r"[^\t\n\r -~]", statement.template):
        raise SourceError(text[0], "PTX is printable ASCII, even in its comments")
    if len(sections) == 1:
        statement.template = statement.template.replace("%", "%%")
    names: dict[str, str] = {}
    for operands, is_output in ((written_outputs, True), (written_inputs, False)):
        for item in split(operands):
            if item and item[0].kind == "[":  # `[name] "r"(x)`, which the text calls `%[name]`
                names[spell(inside(item, 0))] = f"%{len(statement.constraints)}"
                item = item[item[0].width :]
            constraint, operand = _operand(item or [use], is_output, scope)
            statement.constraints.append(constraint)
            (statement.outputs if is_output else statement.inputs).append(operand)

    def numbered(mention: re.Match[str]) -> str:
        if mention[1] is None:
            return mention[0]
        if mention[1] not in names:
            raise SourceError(use, f"this asm statement has no operand {mention[0]}")
        return names[mention[1]]

    statement.template = re.sub(r"%%|%\[([^]]*)\]", numbered, statement.template)
    for number in re.findall(r"%%|%(\d+)", statement.template):
        if number and (len(number) > 9 or int(number) >= len(statement.constraints)):
            raise SourceError(use, f"this asm statement has no operand %{number}")
    return statement


def _operand(item: Tokens, is_output: bool, scope: Scope) -> tuple[str, Expression]:
    expect(item, 0, "STRING")
    expect(item, 1, "(")
    use = item[0]
    constraint = literals.string(item[:1]).decode(errors="replace")
    if not re.fullmatch("[=+]&?[hrlfd]" if is_output else "[hrlfdn]", constraint):
        raise unsupported(use, f"the asm constraint '{constraint}' is")
    operand = expressions.check_tokens(inside(item, 1), scope, use)
    if is_output and (not ranking.is_lvalue(operand) or operand.type.is_const):
        raise SourceError(use, "an output of an asm statement must be modifiable")
    operand = operand if is_output else conversions.value(operand)
    if constraint == "n":
        try:
            number = evaluator.evaluate(conversions.convert(operand, types.LONG))
        except evaluator.NotConstantError:
            if not (
                scope.frame and scope.frame.function.declaration.has_attribute("always_inline")
            ):
                raise
            # A constant where inlining makes it one. Else a register, which ptxas may refuse.
            is_wide = operand.type.size > 4
            widened = conversions.convert(operand, types.LONG if is_wide else types.INT)
            return "nl" if is_wide else "nr", widened
        assert isinstance(number, int)
        return constraint, tree.Constant(types.LONG, use, number)
    type_ = operand.type
    is_floating = isinstance(type_, types.Floating) and type_.size > 2  # a half goes in `h`
    if types.is_aggregate(type_) or _REGISTERS[constraint[-1]] != (type_.size, is_floating):
        raise SourceError(use, f"'{type_}' does not fit the asm constraint '{constraint}'")
    return constraint, operand
