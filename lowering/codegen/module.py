"""What the kernels of one file share: function names, constants and intrinsics."""

from __future__ import annotations

from collections.abc import Mapping

from ...core.lowered import Signature
from ...core.tuples import NamedTuple
from ...frontend.dialects import CONTRACT, NO_OVERFLOW
from ...frontend.model.entities import Function
from . import ir_types

Links = dict[int, tuple[str, int]]  # by its place in a constant: another constant, and an offset
_FIRST_METADATA = 1000  # the numbers below are the annotations'
_LLVM_FLAGS = {
    "reassociate": "reassoc",
    "no-nans": "nnan",
    "no-infinities": "ninf",
    "no-signed-zeros": "nsz",
    "reciprocal": "arcp",
    CONTRACT: "contract",
    "approximate": "afn",
}


class Arithmetic(NamedTuple):
    liberties: frozenset[str]  # see frontend/dialects.py

    @property
    def flags(self) -> str:
        if self.liberties.issuperset(_LLVM_FLAGS):
            return " fast"
        return "".join(f" {flag}" for name, flag in _LLVM_FLAGS.items() if name in self.liberties)

    @property
    def contracts(self) -> bool:
        return CONTRACT in self.liberties

    @property
    def library_flags(self) -> str:
        """None that would let LLVM merge a library function's arithmetic with its caller's."""
        return Arithmetic(self.liberties - {"reassociate", CONTRACT}).flags


def _spelling(function: Function) -> str:
    """Only to be read. The library's template arguments are many, and slow to spell."""
    if not function.is_library:
        return function.qualified_name
    return f"{function.owner.name} {function.name}" if function.owner else function.name


def _as_words(data: bytes, links: Links) -> str:
    def word(at: int) -> object:
        if at not in links:
            return int.from_bytes(data[at : at + 8], "little", signed=True)
        return "ptrtoint (ptr getelementptr (i8, ptr {}, i64 {}) to i64)".format(*links[at])

    words = [f"i64 {word(at)}" for at in range(0, len(data), 8)]
    return f"[{len(words)} x i64] [{', '.join(words)}]"


class Module:
    def __init__(self, arithmetic: Arithmetic, marks_lines: bool) -> None:
        self.marks_lines = marks_lines
        self.shares_cleanups = True
        self.arithmetic = arithmetic
        self.signed_flags = " nsw" * (NO_OVERFLOW in arithmetic.liberties)
        self.functions: dict[str, Function] = {}
        self.constants: dict[str, str] = {}
        self.intrinsics: dict[str, Signature] = {}
        self.static_local: dict[str, tuple[int, int]] = {}
        # Of the kernel at hand. Each kind has its own copy of every function.
        self.kind = ""
        self.substitutes: Mapping[Function, Function] = {}
        self._names: dict[object, str] = {}
        self._local_blocks: dict[object, str] = {}
        self._loop_count = 0

    def _name(self, key: object, hint: str) -> str:
        # The dot keeps it apart from every kernel's symbol.
        return self._names.setdefault(key, f"{ir_types.identifier(hint)}.{len(self._names)}")

    def name_of(self, function: Function) -> str:
        function = function.definition or function
        key: object = function
        if self.kind:
            function = self.substitutes.get(function, function)
            key = function, self.kind
        if function.work_item_loops is not None:  # an earlier kernel may have had it unrewritten
            key = key, "at work-group scope"
        if key not in self._names:
            self.functions[self._name(key, "f_" + _spelling(function))] = function
        return self._names[key]

    def constant(
        self, key: object, hint: str, data: bytes, alignment: int, links: Links | None = None
    ) -> str:
        name = self._name(key, "c_" + hint)
        if name not in self.constants:
            contents = _as_words(data, links) if links else ir_types.constant_bytes(data or b"\0")
            self.constants[name] = f"@{name} = internal constant {contents}, align {alignment}"
        return name

    def local_block(self, key: object, size: int, alignment: int) -> str:
        name = self._local_blocks.setdefault(key, f"sycl.static_local.{len(self._local_blocks)}")
        self.static_local[name] = size, alignment
        return name

    def unroll_hint(self, count: int) -> str:
        """0 unrolls as far as is sensible, 1 not at all."""
        name = f"!{_FIRST_METADATA + self._loop_count}"
        self._loop_count += 1
        hint = {0: 'enable"', 1: 'disable"'}.get(count, f'count", i32 {count}')
        self.constants[name] = f'{name} = distinct !{{{name}, !{{!"llvm.loop.unroll.{hint}}}}}'
        return name
