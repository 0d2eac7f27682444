"""Reads one instruction, part by part, as `forms` spells it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from .forms import BEFORE_CALL, FORMS, TO_CALLER
from .records import PLACE, Operand
from .tokens import Tokens, starts_type


class InstructionReader(Tokens):
    """Each part of a form has a method of its name, which fills in some of the `fields`."""

    __slots__ = ("fields", "operands", "labels")

    def read(self, opcode: str) -> dict[str, Any]:
        """The fields of the `Instruction`, but for its opcode and its result."""
        ahead = self.ahead
        self.accept("=")
        self.fields: dict[str, Any] = {"flags": (ahead.pop(),)} if ahead[-1] in BEFORE_CALL else {}
        self.operands: list[Operand] = []
        self.labels: list[str] = []
        ahead.pop()
        for step in _steps(opcode):
            step(self)
        while ahead[-1]:
            self._read_ending(opcode)
        self.fields["operands"], self.fields["labels"] = tuple(self.operands), tuple(self.labels)
        if self.comment.startswith(PLACE):
            self.fields["place"] = self.comment.removeprefix(PLACE)
        return self.fields

    def read_expression(self, opcode: str) -> dict[str, Any]:
        """The same for a constant expression, whose operands stand in parentheses."""
        self.fields, self.operands = {}, []
        self.expect(opcode)
        while not self.accept("("):
            self._add("flags", self.word())
        (self.read_type if opcode == "getelementptr" else self.read_operand)()
        self.read_more()
        if self.accept("to"):
            self.read_type()
        self.expect(")")
        return {**self.fields, "operands": tuple(self.operands)}

    def _read_ending(self, opcode: str) -> None:
        self.expect(",")
        token = self.ahead[-1]
        if token.startswith("align "):
            self.fields["alignment"] = int(self.ahead.pop()[6:])
        elif token.startswith("!"):
            self._add("metadata", (self.word(), self.word()))
        elif token == "addrspace(" and opcode == "alloca":
            self._add("attributes", self.word())
        else:
            raise self.error("an alignment or metadata")

    def _add(self, field: str, item: object) -> None:
        self.fields[field] = (*self.fields.get(field, ()), item)

    def items(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each item of a list with commas, for the caller to read it."""
        self.expect(opening)
        if not self.accept(closing):
            yield
            while self.accept(","):
                yield
            self.expect(closing)

    def _operand(self) -> Operand:
        type = self.type()
        if self.ahead[-1][:1] == "%" and type != "metadata":
            return Operand(type, self.ahead.pop())
        if type == "metadata":
            return Operand(type, self.metadata())
        attributes = self.attributes()
        return Operand(type, self.value(), attributes)

    def _label(self) -> str:
        if not self.ahead[-1].startswith("%"):
            raise self.error("a label")
        return self.ahead.pop()[1:]

    def read_flags(self) -> None:
        if flags := self.flags():
            self.fields["flags"] = self.fields.get("flags", ()) + flags

    def read_type(self) -> None:
        self.fields["type"] = self.type()

    def read_operand(self) -> None:
        self.operands.append(self._operand())

    def read_value(self) -> None:
        self.operands.append(Operand(self.operands[0].type, self.value()))

    def read_more(self) -> None:
        while self.ahead[-1] == "," and starts_type(self.ahead[-2]):
            self.ahead.pop()
            self.read_operand()

    def read_indices(self) -> None:
        while self.ahead[-1] == "," and self.ahead[-2].isdigit():
            self.ahead.pop()
            self._add("indices", int(self.ahead.pop()))

    def read_ordering(self) -> None:
        while self.ahead[-1] in _ORDERINGS:
            self._add("attributes", self.word())

    def read_label(self) -> None:
        self.expect("label")
        self.labels.append(self._label())

    def read_labels(self) -> None:
        for _ in self.items("[", "]"):
            self.read_label()

    read_handlers = read_labels

    def read_incoming(self) -> None:
        while self.accept("["):
            self.operands.append(Operand(self.fields["type"], self.value()))
            self.expect(",")
            self.labels.append(self._label())
            self.expect("]")
            if self.ahead[-2] == "[":
                self.expect(",")

    def read_call(self) -> None:
        if self.ahead[-1] == "(":  # the callee's whole type, where it takes `...`
            self.fields["type"] += " " + self.word()
        self.fields["callee"] = self._asm() if self.ahead[-1] == "asm" else self.value()
        self.operands += [self._operand() for _ in self.items("(", ")")]
        while self.ahead[-1] not in ("", ",", "[", "to"):
            self._add("attributes", self.word())
        if self.ahead[-1] == "[":
            for _ in self.items("[", "]"):
                tag = self.word()
                self._add("bundles", (tag, tuple(self._operand() for _ in self.items("(", ")"))))

    def _asm(self) -> str:
        words = []
        while not self.accept(","):
            words.append(self.word())
        return f"{' '.join(words)}, {self.word()}"

    def read_returned(self) -> None:
        if not self.accept("void"):
            self.read_operand()

    def read_targets(self) -> None:
        if self.ahead[-1] != "label":
            self.read_operand()
            self.expect(",")
            self.read_label()
            self.expect(",")
        self.read_label()

    def read_cases(self) -> None:
        self.expect("[")
        while not self.accept("]"):
            self.read_operand()
            self.expect(",")
            self.read_label()

    def read_clauses(self) -> None:
        if self.accept("cleanup"):
            self._add("flags", "cleanup")
        while self.ahead[-1] in ("catch", "filter"):
            kind = self.word()
            self.operands.append(Operand(self.type(), self.value(), (kind,)))

    def read_pad(self) -> None:
        self.operands.append(Operand("token", self.value()))

    def read_pad_arguments(self) -> None:
        self.operands += [self._operand() for _ in self.items("[", "]")]

    def read_unwind(self) -> None:
        if self.accept("to"):
            self.expect("caller")
            self._add("attributes", TO_CALLER)
        else:
            self.read_label()

    def read_record(self) -> None:
        self.ahead.append("(")  # which the opcode's token took along
        self.operands += [Operand("metadata", self.metadata()) for _ in self.items("(", ")")]


_ORDERINGS = frozenset("syncscope( unordered monotonic acquire release acq_rel seq_cst".split())


@cache
def _steps(opcode: str) -> list[Callable[[InstructionReader], None]]:
    def step(part: str) -> Callable[[InstructionReader], None]:
        if part.isupper():
            return vars(InstructionReader)[f"read_{part.lower()}"]  # type: ignore[no-any-return]
        return lambda reader: reader.expect(part)

    return [step(part) for part in FORMS[opcode]]
