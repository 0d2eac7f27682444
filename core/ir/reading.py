"""Reads IR that is laid out as LLVM prints it, with an instruction on each line.

Most passes look at a few instructions of a few functions. So a heading is read at first only for
its name, and an instruction for its opcode and its result. The rest follows when it is asked for.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from .forms import BEFORE_CALL, CALLING, FORMS
from .instruction_reader import InstructionReader
from .printing import print_instruction
from .records import (
    LINE_MARK,
    PLACE,
    Block,
    Function,
    Global,
    Heading,
    Instruction,
    Module,
    Operand,
)
from .tokens import CONSTANT_EXPRESSIONS, TOKEN, Tokens, UnreadableError, with_tokens_replaced

_PREAMBLE = ("target ", "source_filename", "module asm ", "%", "$")
_PLAIN_CALL = re.compile(r'[^@"(]*@([-\w.$]+)\(')
_GLOBAL_KINDS = ("global", "constant", "alias", "ifunc")
# LLVM puts these parts of an `invoke`, a `callbr` or a `landingpad` on lines of their own.
_CONTINUING = ("to", "cleanup", "catch", "filter")


def read_module(text: str) -> Module:
    module, start = Module(), 0
    while start < len(text):
        if text.startswith("define ", start):
            end = text.find("\n}", start) + 2
            if end == 1:
                raise UnreadableError(f"a function has no end: {text[start : start + 80]}")
            module.functions.append(read_function(text[start:end]))
        else:
            end = text.find("\n", start) + 1 or len(text)
            if (line := text[start:end].strip()) and line[0] != ";":
                _read_line(line, module)
        start = end
    return module


def _read_line(line: str, module: Module) -> None:
    name, equals, contents = line.partition(" = ")
    if line.startswith("declare "):
        module.functions.append(read_function(line))
    elif line.startswith("!") and equals:
        module.metadata[name] = contents
    elif line.startswith("attributes #") and contents.startswith("{") and line.endswith("}"):
        module.attribute_groups[name.removeprefix("attributes ")] = contents[1:-1].strip()
    elif line.startswith("@"):
        module.globals.append(_read_global(line))
    elif line.startswith(_PREAMBLE):
        module.preamble.append(line)
    else:
        raise UnreadableError(f"unknown line: {line}")


def _read_global(line: str) -> Global:
    kind = next((each for each in TOKEN.finditer(line) if each[0] in _GLOBAL_KINDS), None)
    if kind is None:
        raise UnreadableError(f"unknown kind of global: {line}")
    name, _, *flags = read_attributes(line[: kind.start()])
    return Global(name[1:], tuple(flags), kind[0], line[kind.end() :].lstrip())


def read_attributes(text: str) -> tuple[str, ...]:
    """Those of an attribute group."""
    tokens, words = Tokens(text), []
    while tokens.ahead[-1]:
        words.append(tokens.word())
    return tuple(words)


def read_function(text: str) -> Function:
    """A definition, or a declaration."""
    heading, _, body = text.strip().partition("\n")
    if heading.startswith("declare ") and not body:
        return Function(_UnreadHeading(heading), [])
    if not (heading.startswith("define ") and heading.endswith("{") and body.endswith("\n}")):
        raise UnreadableError(f"not a function as LLVM prints one: {heading}")
    return Function(_UnreadHeading(heading), read_body, body[:-2])


def read_renamed(text: str, names: Mapping[str, str]) -> Function:
    """Reads a function, with new names for some functions and globals, its own included."""
    return read_function(with_globals_renamed(text, names))


def with_globals_renamed(text: str, names: Mapping[str, str]) -> str:
    def rename(token: re.Match[str]) -> str:
        return (
            "@" + names[token[0][1:]] if token[0][0] == "@" and token[0][1:] in names else token[0]
        )

    lines = [TOKEN.sub(rename, line) if "@" in line else line for line in text.split("\n")]
    return "\n".join(lines)


def read_body(text: str) -> list[Block]:
    """The lines between a function's braces."""
    instructions: list[Instruction] = []
    blocks = [Block("", instructions)]
    lines = iter(text.split("\n"))
    for line in lines:
        words = line.split(None, 3)
        if not words:
            continue
        first = words[0]
        if len(words) == 4 and words[1] == "=" and words[2] in FORMS and '"' not in first:
            instructions.append(_UnreadInstruction(line, words[2], first))  # the commonest kind
        elif first in FORMS and first != "switch":
            instructions.append(_UnreadInstruction(line, first, None))
        elif first[0] == ";":
            if (comment := line.lstrip()).startswith(PLACE):
                instructions.append(Instruction(LINE_MARK, place=comment[len(PLACE) :], text=line))
        elif first[-1] == ":" or first[0] == '"':
            blocks.append(Block(_read_label(line), instructions := []))
        elif first in _CONTINUING and instructions:
            instructions[-1] = _skim(f"{instructions[-1].text}\n{line}")
        else:
            if first == "switch" and line.endswith("["):
                line = "\n".join([line, *_up_to_bracket(lines)])
            instructions.append(_skim(line))
    return blocks if blocks[0].instructions else blocks[1:]


def _up_to_bracket(lines: Iterator[str]) -> list[str]:
    cases = []
    for line in lines:
        cases.append(line)
        if line.lstrip().startswith("]"):
            break
    return cases


def _read_label(line: str) -> str:
    tokens = Tokens(line)
    label = tokens.word()
    tokens.expect(":")
    tokens.expect("")
    return label


def read_instruction(text: str) -> Instruction:
    return _skim("  " + text.strip())


def with_words_replaced(instruction: Instruction, words: Mapping[str, str]) -> Instruction:
    """Replaces flags, attributes and literals at any depth, even inside a constant."""
    text = print_instruction(instruction)
    if not any(map(text.__contains__, words)):
        return instruction
    return _skim(with_tokens_replaced(text, words))


def read_expression(value: str) -> Instruction | None:
    """A constant expression, as the instruction that would compute it. None for another value."""
    if (opcode := value.partition(" ")[0]) not in CONSTANT_EXPRESSIONS:
        return None
    return Instruction(opcode, **InstructionReader(value).read_expression(opcode))


def _skim(text: str) -> Instruction:
    """Reads only the result and the opcode."""
    words = text.split(None, 4) if '%"' not in text else TOKEN.findall(text)
    result = words[0] if words[1:2] == ["="] else None
    words = [*words[2 if result else 0 :], "", ""]
    opcode = words[words[0] in BEFORE_CALL].partition("(")[0].rstrip(",")
    if opcode not in FORMS:
        raise UnreadableError(f"unknown instruction: {text.strip()}")
    return _UnreadInstruction(text, opcode, result)


@lru_cache(maxsize=2048)
def _fields_of(text: str, opcode: str) -> dict[str, Any]:
    """Of an instruction without the name of its result. Many are then the same."""
    return InstructionReader(text).read(opcode)


class _UnreadInstruction(Instruction):
    """Turns into a plain `Instruction` when a field that it lacks is asked for."""

    __slots__ = ()

    def __init__(self, text: str, opcode: str, result: str | None) -> None:
        self.text, self.opcode, self.result = text, opcode, result  # type: ignore[misc]

    @property
    def callee_name(self) -> str:
        if self.opcode not in CALLING:
            return ""
        plain = self.opcode == "call" and _PLAIN_CALL.match(self.text or "")
        return plain[1] if plain else super().callee_name

    def __getattr__(self, name: str) -> Any:
        text, opcode, result = self.text or "", self.opcode, self.result
        fields = _fields_of(text[text.index(result) + len(result) :] if result else text, opcode)
        self.__class__ = Instruction  # type: ignore[assignment]
        Instruction.__init__(self, opcode, result, text=text, **fields)
        return getattr(self, name)


class _UnreadHeading(Heading):
    """Turns into a plain `Heading` when a field that it lacks is asked for."""

    __slots__ = ()

    def __init__(self, text: str) -> None:
        before, _, after = text.partition("@")
        name = after.partition("(")[0].rstrip()
        if '"' in before or '"' in name:
            name = next((each[1:] for each in TOKEN.findall(text) if each[0] == "@"), "")
        if not name:
            raise UnreadableError(f"a function has no name: {text}")
        self.text, self.name = text, name  # type: ignore[misc]

    def __getattr__(self, name: str) -> Any:
        tokens = InstructionReader((self.text or "").removesuffix("{"))
        tokens.word()
        metadata, attributes = [], []
        while tokens.ahead[-1].startswith("!"):  # where a declaration has it
            metadata.append((tokens.word(), tokens.word()))
        flags, type = tokens.flags(), tokens.type()
        tokens.expect("@" + self.name)
        parameters = tuple(_read_parameter(tokens) for _ in tokens.items("(", ")"))
        while token := tokens.ahead[-1]:
            if token[0] == "!":
                metadata.append((tokens.word(), tokens.word()))
            else:
                attributes.append(tokens.word())
        self.__class__ = Heading  # type: ignore[assignment]
        Heading.__init__(
            self, self.name, type, parameters, flags, tuple(attributes), tuple(metadata), self.text
        )
        return getattr(self, name)


def _read_parameter(tokens: Tokens) -> Operand:
    if tokens.accept("..."):
        return Operand("...", "")
    type, attributes = tokens.type(), tokens.attributes()
    return Operand(type, tokens.word() if tokens.ahead[-1][:1] == "%" else "", attributes)
