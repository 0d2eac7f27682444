"""The records that hold IR, and constructors for the instructions that passes write.

Types, values and attributes are strings, as LLVM spells them: "ptr addrspace(3)", "%t1", "@table",
"align 4". The names of functions, globals and blocks are without their `@` or `%`.

An instruction, a heading or a global never changes: `changed` makes a new one. Modules, functions
and blocks are edited in place.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from typing import Any, Final

from ..tuples import NamedTuple
from .forms import CALLING
from .tokens import Tokens, names_in, with_tokens_replaced

PLACE = "; at "  # the comment that gives an instruction its place
LINE_MARK = ";"  # the opcode of a line that holds only a place, which is where a statement starts

Words = tuple[str, ...]
Attachments = tuple[tuple[str, str], ...]  # metadata, such as ("!llvm.loop", "!7")


class Operand(NamedTuple):
    """Also a function's parameter, whose value is its name, or "" in a declaration."""

    type: str
    value: str
    attributes: Words = ()

    @property
    def is_pointer(self) -> bool:
        return self.type.startswith("ptr")

    @property
    def is_name(self) -> bool:
        return self.value[0] in "%@"

    @property
    def is_literal(self) -> bool:
        """An integer in digits."""
        return self.value.lstrip("-").isdigit()

    @property
    def is_by_value(self) -> bool:
        """For a parameter that points to its own copy of a struct."""
        return bool(self.by_value_type)

    @property
    def by_value_type(self) -> str:
        return next((each[6:-1] for each in self.attributes if each.startswith("byval(")), "")

    def without(self, attribute: str) -> Operand:
        return self._replace(attributes=tuple(x for x in self.attributes if x != attribute))

    @property
    def alignment(self) -> int | None:
        return next((int(each[6:]) for each in self.attributes if each.startswith("align ")), None)

    @property
    def names(self) -> list[str]:
        """The register or the global that it is, or the globals in a constant expression."""
        return [self.value] if self.value[0] in "%@" else names_in(self.value)


class Instruction:
    __slots__ = (
        "opcode",
        "result",
        "flags",
        "type",
        "operands",
        "callee",
        "labels",
        "attributes",
        "indices",
        "bundles",
        "alignment",
        "metadata",
        "place",
        "text",
    )

    def __init__(
        self,
        opcode: str,
        result: str | None = None,
        flags: Words = (),
        type: str = "",
        operands: tuple[Operand, ...] = (),
        callee: str = "",
        labels: Words = (),
        attributes: Words = (),
        indices: tuple[int, ...] = (),
        bundles: tuple[tuple[str, tuple[Operand, ...]], ...] = (),
        alignment: int | None = None,
        metadata: Attachments = (),
        place: str | None = None,
        text: str | None = None,
    ) -> None:
        self.opcode: Final = opcode
        self.result: Final = result  # with its `%`
        # The words before the first type: `tail`, `nsw`, `volatile`, a comparison's predicate.
        self.flags: Final = flags
        # The type that stands by itself: what a load, a cast, a phi or a call gives, what an
        # `alloca` holds, or what a `getelementptr` steps over. Other instructions have none.
        self.type: Final = type
        self.operands: Final = operands  # in the order written; a call's are its arguments
        self.callee: Final = callee  # "@name", a register, or `asm "template", "constraints"`
        # A branch's targets, a switch's (the default first), or the block of each operand of a phi.
        self.labels: Final = labels
        self.attributes: Final = attributes  # the words after the operands: `#0`, `acquire`
        self.indices: Final = indices  # of `extractvalue` and `insertvalue`
        self.bundles: Final = bundles  # a call's further operands, by their tags
        self.alignment: Final = alignment
        self.metadata: Final = metadata
        self.place: Final = place  # FILE:LINE:COLUMN in the user's code, from `; at`
        self.text: Final = text  # what it was read from

    def changed(self, **fields: Any) -> Instruction:
        kept = {name: getattr(self, name) for name in Instruction.__slots__[:-1]}
        return Instruction(**kept | fields)

    @property
    def callee_name(self) -> str:
        """Of the function that it calls directly, or else ""."""
        return self.callee[1:] if self.opcode in CALLING and self.callee[0] == "@" else ""

    @property
    def has_place(self) -> bool:
        return self.may_mention(PLACE) and self.place is not None

    @property
    def is_asm(self) -> bool:
        return self.opcode in CALLING and self.may_mention("asm ") and self.callee[:4] == "asm "

    @property
    def template(self) -> str:
        """Of inline assembly, as it stands between its quotes."""
        return self.callee.split('"')[1]

    def calls(self, prefix: str) -> bool:
        """Whether it calls a function whose name starts so. Most need not be read to tell."""
        return self.may_mention("@" + prefix) and self.callee_name.startswith(prefix)

    def may_mention(self, word: str) -> bool:
        """A quick test, which is wrong only in saying yes."""
        return self.text is None or word in self.text

    def uses(self) -> list[str]:
        """The registers and globals among its operands."""
        names = [name for operand in self.operands for name in operand.names]
        for _, operands in self.bundles:
            names += [name for operand in operands for name in operand.names]
        return [*names, self.callee] if self.callee.startswith("%") else names

    def may_use(self, names: Set[str | None]) -> bool:
        """Needs no reading. It also says yes for its own result and its labels."""
        return not names.isdisjoint(self.uses() if self.text is None else names_in(self.text))

    def with_uses_replaced(self, values: Mapping[str, str]) -> Instruction:
        """`values` maps registers and globals to what shall stand in their place."""
        if self.text is not None and values.keys().isdisjoint(names_in(self.text)):
            return self
        return self.changed(
            operands=_replaced(self.operands, values),
            callee=values.get(self.callee, self.callee),
            bundles=tuple((tag, _replaced(operands, values)) for tag, operands in self.bundles),
        )


def _replaced(operands: Iterable[Operand], values: Mapping[str, str]) -> tuple[Operand, ...]:
    def replace(value: str, type: str) -> str:
        if value[0] in "%@":
            return values.get(value, value)
        if type == "metadata":
            return with_tokens_replaced(value, values)
        # In a constant, `%name` is a type.
        found = {
            name: values[name] for name in names_in(value) if name[0] == "@" and name in values
        }
        return with_tokens_replaced(value, found) if found else value

    return tuple(Operand(type, replace(value, type), words) for type, value, words in operands)


class Block:
    __slots__ = ("label", "instructions")

    def __init__(self, label: str, instructions: list[Instruction]) -> None:
        self.label = label  # "" for a first block that has none
        self.instructions = instructions


class Heading:
    """`define FLAGS TYPE @NAME(PARAMETERS) ATTRIBUTES METADATA`, or the same with `declare`."""

    __slots__ = ("name", "type", "parameters", "flags", "attributes", "metadata", "text")

    def __init__(
        self,
        name: str,
        type: str,
        parameters: tuple[Operand, ...] = (),
        flags: Words = (),
        attributes: Words = (),
        metadata: Attachments = (),
        text: str | None = None,
    ) -> None:
        self.name: Final = name
        self.type: Final = type
        self.parameters: Final = parameters
        self.flags: Final = flags
        self.attributes: Final = attributes
        self.metadata: Final = metadata
        self.text: Final = text

    def changed(self, **fields: Any) -> Heading:
        kept = {name: getattr(self, name) for name in Heading.__slots__[:-1]}
        return Heading(**kept | fields)

    def may_mention(self, word: str) -> bool:
        """A quick test, which is wrong only in saying yes."""
        return self.text is None or word in self.text


class Function:
    """A definition, or without blocks a declaration."""

    __slots__ = ("heading", "unread_body", "_blocks")

    def __init__(
        self,
        heading: Heading,
        blocks: list[Block] | Callable[[str], list[Block]],
        unread_body: str = "",
    ) -> None:
        """The reader gives the body as text, and in place of the blocks a way to read it."""
        self.heading, self._blocks, self.unread_body = heading, blocks, unread_body

    @property
    def name(self) -> str:
        return self.heading.name

    @property
    def is_declaration(self) -> bool:
        return not self._blocks

    @property
    def blocks(self) -> list[Block]:
        if not isinstance(self._blocks, list):
            self._blocks, self.unread_body = self._blocks(self.unread_body), ""
        return self._blocks

    @blocks.setter
    def blocks(self, blocks: list[Block]) -> None:
        self._blocks, self.unread_body = blocks, ""

    @property
    def line_count(self) -> int:
        """Of its labels and instructions."""
        return sum(1 + len(block.instructions) for block in self.blocks)

    def may_mention(self, word: str) -> bool:
        """A quick test of its body, which is wrong only in saying yes."""
        return word in self.unread_body if self.unread_body else not self.is_declaration

    def instructions(self) -> Iterator[Instruction]:
        for block in self.blocks:
            yield from block.instructions

    def find(self, opcode: str) -> list[Instruction]:
        if not self.may_mention(opcode):
            return []
        return [each for each in self.instructions() if each.opcode == opcode]

    def peek(self, opcode: str, word: str = "") -> list[Instruction]:
        """The instructions of this opcode that may mention `word`, only to be looked at.

        It leaves a body unread, and so is much quicker than `find`. The opcode must be one that
        takes a single line.
        """
        if isinstance(self._blocks, list):
            blocks = self._blocks
        elif word in self.unread_body and opcode in self.unread_body:
            lines, spaced = self.unread_body.split("\n"), f" {opcode} "
            chosen = [x for x in lines if opcode in x and word in x and spaced in f" {x}"]
            blocks = self._blocks("\n".join(chosen))
        else:
            return []
        found = (each for block in blocks for each in block.instructions if each.opcode == opcode)
        return [each for each in found if each.may_mention(word)]

    def calls_of(self, prefix: str) -> list[Instruction]:
        """Its calls of the functions whose names start so."""
        if not self.may_mention("@" + prefix):
            return []
        return [each for each in self.instructions() if each.calls(prefix)]

    def definitions(self) -> dict[str, Instruction]:
        """The instruction that gives each register its value."""
        return {each.result: each for each in self.instructions() if each.result}

    def rewrite(self, replace: Callable[[Instruction], Iterable[Instruction]]) -> None:
        """Puts in the place of each instruction those that `replace` gives for it."""
        for block in self.blocks:
            block.instructions = [new for old in block.instructions for new in replace(old)]

    def replace_uses(self, values: Mapping[str, str]) -> None:
        """`values` maps registers and globals to what shall stand in their place."""
        if any(map(self.may_mention, values)):
            self.rewrite(lambda each: [each.with_uses_replaced(values)])


class Global(NamedTuple):
    """`@NAME = FLAGS KIND CONTENTS`"""

    name: str
    flags: Words
    kind: str  # "global", "constant", "alias" or "ifunc"
    contents: str  # its type, its value, its alignment and the like

    @property
    def type(self) -> str:
        return Tokens(self.contents).type()


class Module:
    __slots__ = ("preamble", "globals", "functions", "attribute_groups", "metadata")

    def __init__(self) -> None:
        self.preamble: list[str] = []  # the lines that name the target, types and comdats
        self.globals: list[Global] = []
        self.functions: list[Function] = []  # definitions and declarations, in their order
        self.attribute_groups: dict[str, str] = {}  # "#0": "nounwind memory(none)"
        self.metadata: dict[str, str] = {}  # "!0": "!{i32 1}"

    @property
    def definitions(self) -> list[Function]:
        return [each for each in self.functions if not each.is_declaration]

    @property
    def declarations(self) -> list[Function]:
        return [each for each in self.functions if each.is_declaration]

    def may_mention(self, word: str) -> bool:
        """A quick test of its functions' bodies, which is wrong only in saying yes."""
        return any(each.may_mention(word) for each in self.functions)

    def callers_of(self, prefix: str) -> list[Function]:
        """The functions that call one whose name starts so."""
        return [each for each in self.functions if each.calls_of(prefix)]


def binary(
    result: str | None, opcode: str, type: str, left: str, right: str, *flags: str
) -> Instruction:
    """Also a comparison, whose predicate is a flag."""
    return Instruction(opcode, result, flags, "", (Operand(type, left), Operand(type, right)))


def cast(result: str, opcode: str, operand: Operand, type: str) -> Instruction:
    return Instruction(opcode, result, (), type, (operand,))


def element_pointer(result: str | None, element: str, pointer: Operand, index: str) -> Instruction:
    return Instruction("getelementptr", result, (), element, (pointer, Operand("i64", index)))


def load(result: str, type: str, pointer: str, alignment: int) -> Instruction:
    return Instruction("load", result, (), type, (Operand("ptr", pointer),), alignment=alignment)


def store(value: Operand, pointer: str, alignment: int) -> Instruction:
    return Instruction("store", operands=(value, Operand("ptr", pointer)), alignment=alignment)


def call(result: str | None, type: str, name: str, *arguments: Operand) -> Instruction:
    return Instruction("call", result, (), type, arguments, "@" + name)


def select(
    result: str | None, condition: str, type: str, if_true: str, if_false: str
) -> Instruction:
    operands = Operand("i1", condition), Operand(type, if_true), Operand(type, if_false)
    return Instruction("select", result, operands=operands)


def phi(result: str, type: str, incoming: Iterable[tuple[str, str]]) -> Instruction:
    """`incoming` holds a value and a label for each edge."""
    values, labels = zip(*incoming, strict=True)
    operands = tuple(Operand(type, value) for value in values)
    return Instruction("phi", result, (), type, operands, labels=labels)


def jump(label: str) -> Instruction:
    return Instruction("br", labels=(label,))


def branch(condition: str, if_true: str, if_false: str) -> Instruction:
    return Instruction("br", operands=(Operand("i1", condition),), labels=(if_true, if_false))
