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
    names: dict[str, int] = {}
    for operands, is_output in ((written_outputs, True), (written_inputs, False)):
        for item in split(operands):
            if item and item[0].kind == "[":  # `[name] "r"(x)`, which the text calls `%[name]`
                if (name := spell(inside(item, 0))) in names:
                    raise SourceError(item[0], f"this asm statement has two operands [{name}]")
                names[name] = len(statement.constraints)
                item = item[item[0].width :]
            constraint, operand = _operand(item or [use], is_output, scope, statement, names)
            statement.constraints.append(constraint)
            (statement.outputs if is_output else statement.inputs).append(operand)

    def numbered(mention: re.Match[str]) -> str:
        if mention[1] is None:
            return mention[0]
        if mention[1] not in names:
            raise SourceError(use, f"this asm statement has no operand {mention[0]}")
        return f"%{names[mention[1]]}"

    statement.template = re.sub(r"%%|%\[([^]]*)\]", numbered, statement.template)
    for number in re.findall(r"%%|%(\d+)", statement.template):
        if number and (len(number) > 9 or int(number) >= len(statement.constraints)):
            raise SourceError(use, f"this asm statement has no operand %{number}")
    return statement


def _operand(
    item: Tokens, is_output: bool, scope: Scope, statement: tree.Asm, names: dict[str, int]
) -> tuple[str, Expression]:
    """`statement` and `names` hold the operands before this one."""
    expect(item, 0, "STRING")
    at = next((n for n, token in enumerate(item) if token.kind != "STRING"), len(item))
    expect(item, at, "(")
    use = item[0]
    written = constraint = literals.string(item[:at]).decode(errors="replace")
    if not is_output and re.fullmatch(r"[0-9]{1,9}|\[\w+]", written):
        constraint = str(_tied_output(written, statement, names, use))
        register = statement.constraints[int(constraint)][-1]
    elif re.fullmatch("[=+]&?[hrlfd]" if is_output else "[hrlfdni]", written):
        register = written[-1]
    else:
        choices = "'=' or '+' and then " if is_output else "n, i, an output's number, "
        note = f"an {'out' if is_output else 'in'}put takes {choices}h, r, l, f or d"
        raise unsupported(use, f"the asm constraint '{written}' is").noting(use, note)
    operand = expressions.check_tokens(inside(item, at), scope, use)
    if is_output and (not ranking.is_lvalue(operand) or operand.type.is_const):
        raise SourceError(use, "an output of an asm statement must be modifiable")
    operand = operand if is_output else conversions.value(operand)
    if register in "ni":
        return "n", _immediate(operand, use)
    type_ = operand.type
    is_floating = isinstance(type_, types.Floating) and type_.size > 2  # a half goes in `h`
    if types.is_aggregate(type_) or _REGISTERS[register] != (type_.size, is_floating):
        raise SourceError(use, f"'{type_}' does not fit the asm constraint '{register}'")
    return constraint, operand


def _tied_output(written: str, statement: tree.Asm, names: dict[str, int], use: Token) -> int:
    """The output whose register an input such as `"0"(x)` or `"[sum]"(x)` starts in."""
    number = int(written) if written.isdigit() else names.get(written[1:-1], -1)
    if not 0 <= number < len(statement.outputs):
        raise SourceError(use, f"the asm constraint '{written}' names no output")
    if statement.constraints[number].startswith("+") or str(number) in statement.constraints:
        raise SourceError(use, f"the output '{written}' of this asm statement already has an input")
    return number


def _immediate(operand: Expression, use: Token) -> Expression:
    """If it is not constant yet, inlining must make it so: see nvptx/passes/immediates.py."""
    if isinstance(operand.type, types.Floating):
        raise SourceError(use, f"an immediate asm operand is an integer, not a '{operand.type}'")
    operand = conversions.convert(operand, types.LONG)
    try:
        number = evaluator.evaluate(operand)
    except evaluator.NotConstantError:
        return operand
    assert isinstance(number, int)
    return tree.Constant(types.LONG, use, number)
