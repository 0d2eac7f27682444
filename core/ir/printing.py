"""Prints the records as IR. What was read and not changed prints as its own text."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import filterfalse
from typing import TypeVar

from .forms import BEFORE_CALL, FORMS, TO_CALLER
from .records import LINE_MARK, Function, Global, Heading, Instruction, Module, Operand

Item = TypeVar("Item")


def print_module(module: Module) -> str:
    lines = [
        *module.preamble,
        *map(print_global, module.globals),
        *map(print_function, module.functions),
        *(f"attributes {name} = {{ {words} }}" for name, words in module.attribute_groups.items()),
        *(f"{name} = {node}" for name, node in module.metadata.items()),
    ]
    return "\n".join(lines) + "\n"


def print_global(variable: Global) -> str:
    return " ".join([f"@{variable.name} =", *variable.flags, variable.kind, variable.contents])


def print_function(function: Function) -> str:
    heading = function.heading.text or _heading(function.heading, function.is_declaration)
    if function.is_declaration:
        return heading
    if function.unread_body:
        return f"{heading}\n{function.unread_body}\n}}"
    lines = [heading]
    for block in function.blocks:
        if block.label:
            lines.append(f"{block.label}:")
        lines += [each.text or print_instruction(each) for each in block.instructions]
    return "\n".join([*lines, "}"])


def _heading(heading: Heading, is_declaration: bool) -> str:
    signature = f"{heading.type} @{heading.name}({_operands(heading.parameters)})"
    words = [*heading.flags, signature, *heading.attributes]
    metadata = [f"{kind} {node}" for kind, node in heading.metadata]
    if is_declaration:
        return " ".join(["declare", *metadata, *words])
    return " ".join(["define", *words, *metadata, "{"])


def print_instruction(instruction: Instruction) -> str:
    """With its indentation."""
    if instruction.text is not None:
        return instruction.text
    opcode = instruction.opcode
    if opcode == LINE_MARK:
        return f"  ; at {instruction.place}"
    text = f"  {instruction.result} = " if instruction.result else "  "
    text += " ".join([*filter(BEFORE_CALL.__contains__, instruction.flags), opcode])
    operands, labels = list(instruction.operands), list(instruction.labels)
    for part in FORMS[opcode]:
        text += _part(part, instruction, operands, labels)
    if operands or labels:
        raise ValueError(f"too many operands or labels for: {text.strip()}")
    if instruction.alignment is not None:
        text += f", align {instruction.alignment}"
    if opcode == "alloca":
        text += "".join(f", {each}" for each in instruction.attributes)
    text += "".join(f", {kind} {node}" for kind, node in instruction.metadata)
    return f"{text} ; at {instruction.place}" if instruction.place else text


def print_expression(expression: Instruction) -> str:
    """As a constant, which is a value."""
    inside = _operands(expression.operands)
    if expression.opcode == "getelementptr":
        inside = f"{expression.type}, {inside}"
    elif expression.type:
        inside += f" to {expression.type}"
    return f"{expression.opcode}{_words(expression.flags)} ({inside})"


def _part(part: str, instruction: Instruction, operands: list[Operand], labels: list[str]) -> str:
    """One part of a form, with the space before it. It takes what it prints out of the lists."""
    match part:
        case "FLAGS":
            return _words(filterfalse(BEFORE_CALL.__contains__, instruction.flags))
        case "TYPE":
            return " " + instruction.type
        case "OPERAND":
            return " " + _operand(operands.pop(0))
        case "VALUE" | "PAD":
            return " " + operands.pop(0).value
        case ",":
            return ","
        case "MORE":
            return "".join(", " + _operand(each) for each in _all(operands))
        case "INDICES":
            return "".join(f", {index}" for index in instruction.indices)
        case "ORDERING":
            return _words(instruction.attributes)
        case "CALL":
            call = f" {instruction.callee}({_operands(_all(operands))})"
            bundles = ", ".join(f"{tag}({_operands(each)})" for tag, each in instruction.bundles)
            return call + _words(instruction.attributes) + (f" [ {bundles} ]" if bundles else "")
        case "INCOMING":
            pairs = zip(_all(operands), _all(labels), strict=True)
            return ",".join(f" [ {each.value}, %{label} ]" for each, label in pairs)
        case "RETURNED":
            return " " + (_operand(operands.pop()) if operands else "void")
        case "TARGETS":
            return " " + ", ".join([*map(_operand, _all(operands)), _labels(_all(labels))])
        case "CASES":
            pairs = zip(_all(operands), _all(labels), strict=True)
            return f" [{_words(f'{_operand(each)}, label %{label}' for each, label in pairs)} ]"
        case "UNWIND" if TO_CALLER in instruction.attributes:
            return " " + TO_CALLER
        case "LABEL" | "UNWIND":
            return f" label %{labels.pop(0)}"
        case "LABELS":
            return f" [{_labels(_all(labels))}]"
        case "HANDLERS":
            count = len(labels) - (TO_CALLER not in instruction.attributes)
            return f" [{_labels([labels.pop(0) for _ in range(count)])}]"
        case "CLAUSES":
            clauses = (f"{kind} {type} {value}" for type, value, (kind,) in _all(operands))
            return _words([*instruction.flags, *clauses])
        case "PAD_ARGUMENTS":
            return f" [{_operands(_all(operands))}]"
        case "RECORD":
            return f"({', '.join(each.value for each in _all(operands))})"
    return " " + part


def _all(items: list[Item]) -> list[Item]:
    taken = items.copy()
    items.clear()
    return taken


def _words(words: Iterable[str]) -> str:
    return " ".join(["", *words])


def _operand(operand: Operand) -> str:
    return " ".join([operand.type, *operand.attributes, operand.value]).rstrip()


def _operands(operands: Iterable[Operand]) -> str:
    return ", ".join(map(_operand, operands))


def _labels(labels: Iterable[str]) -> str:
    return ", ".join(f"label %{label}" for label in labels)
