"""Puts a comparison before each access. Those that fail lead to one block, which reports them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from math import gcd

from .....core import ir
from .....core.tuples import NamedTuple
from ..state import Fault
from . import rows
from .accesses import Access, Effects, effects_of
from .marking import unmarked
from .origins import Origins
from .printed import Lines, PrintedFunction, in_blocks, is_literal, wide
from .provenance import Bounds, Provenance

# Several of LLVM's passes take quadratic time in a function's branches. Other guards are calls.
_MOST_BRANCHES = 100
_LARGEST_ON_STACK = 1024  # each work-item clears those


class Guarded(NamedTuple):
    text: str
    row_proof: str | None  # see `rows`


def with_guards(module: ir.Module, origins: Origins) -> Guarded:
    """`module` is what LLVM has made of the marked functions."""
    functions = [_Guards(PrintedFunction(each), origins) for each in module.definitions]
    (entry,) = (each for each in functions if each.is_entry)
    proof = rows.proof(entry.function, entry.comparisons)
    # Ours are marks, or are about to be defined.
    module.functions = [x for x in module.declarations if not x.name.startswith(("cpu.", "sycl."))]
    # Only now is it known whether anything may look for a variable by its address.
    module.functions += [each.guarded() for each in functions]
    return Guarded(ir.print_module(module), proof)


class _Guard(NamedTuple):
    instruction: ir.Instruction  # which makes the access
    block: str
    site: str
    access: Access
    bounds: Bounds

    @property
    def report(self) -> tuple[str, ...]:
        """What `cpu.refuse` takes after the site."""
        access, bounds = self.access, self.bounds
        fault = Fault.BAD_WRITE if access.writes else Fault.BAD_READ
        return (
            f"{fault:d}",
            access.alignment,
            bounds.number,
            bounds.root,
            bounds.offset,
            access.size,
        )

    @property
    def room(self) -> str:
        return self.bounds.writable if self.access.writes else self.bounds.readable

    @property
    def is_plainly_inside(self) -> bool:
        bounds, access = self.bounds, self.access
        if not all(map(is_literal, (bounds.offset, access.size, self.room))):
            return access.size == "0"
        offset, size = int(bounds.offset), int(access.size)
        is_aligned = gcd(bounds.root_alignment, offset) % int(access.alignment) == 0
        return is_aligned and offset >= 0 and size >= 0 and offset + size <= int(self.room)


class _Guards:
    """Of one function."""

    def __init__(self, function: PrintedFunction, origins: Origins) -> None:
        self.function, self._origins = function, origins
        self._provenance = Provenance(function, origins)
        self.is_entry = function.code.name == "cpu.invoke"
        self.comparisons: list[rows.Comparison | None] = []
        self._limits: dict[tuple[str, ...], str] = {}
        self._refusals: list[tuple[str, ...]] = []  # a block, and what it has to report
        self._last_parts: dict[str, str] = {}  # the label of each block's end, once it is split
        self._added: defaultdict[ir.Instruction, Lines] = defaultdict(list)  # before each access

        guards = [each for each in self._guards() if not each.is_plainly_inside]
        depths = function.loop_depths()
        by_heat = sorted(range(len(guards)), key=lambda index: -depths[guards[index].block])
        hottest = set(by_heat[:_MOST_BRANCHES])
        for index, guard in enumerate(guards):
            (self._branch if index in hottest else self._call)(guard)

    def _guards(self) -> Iterator[_Guard]:
        site = "0" if self.is_entry else "%.site"
        for block in self.function.code.blocks:
            for instruction in block.instructions:
                if instruction.callee_name == "cpu.site":
                    site = instruction.operands[1].value
                elif any(effects := effects_of(instruction)):
                    self._note_origins(effects)
                    yield from self._guards_of(instruction, effects, block.label, site)

    def _note_origins(self, effects: Effects) -> None:
        self._origins.are_searched |= effects.searches
        for origin in self._provenance.newly_reached(effects.handed_on, "handing on"):
            origin.is_handed_on = True
        written = [each.pointer for each in effects.accesses if each.writes]
        for origin in self._provenance.newly_reached(written, "writing"):
            origin.is_written = True

    def _guards_of(
        self, instruction: ir.Instruction, effects: Effects, block: str, site: str
    ) -> Iterator[_Guard]:
        for access in effects.accesses:
            if (length := self.function.definition(access.size)).callee_name == "cpu.length":
                access = access._replace(size=length.operands[0].value)
            if access.writes or self._provenance.argument_at(access.pointer) is None:
                bounds = self._provenance.bounds(access.pointer)
                guard = _Guard(instruction, block, effects.site or site, access, bounds)
                pair = effects.swapped_pair
                yield self._of_bytes_needed(guard, pair) if pair else guard

    def _of_bytes_needed(self, guard: _Guard, old_and_new: tuple[str, str]) -> _Guard:
        """Of two that are swapped, one may lie just outside if it stays as it is."""
        lines, bounds = self._added[guard.instruction], guard.bounds
        operands = wide(bounds.root, bounds.offset, bounds.before, bounds.readable)
        operands += [ir.Operand("i16", each) for each in old_and_new]
        offset, size = self.function.call_for_numbers(lines, 2, "cpu.bytes_needed", *operands)
        access = guard.access._replace(size=size, alignment=size)
        return guard._replace(bounds=bounds._replace(offset=offset), access=access)

    def _call(self, guard: _Guard) -> None:
        self.comparisons.append(None)
        context = self.function.item, ir.Operand("i32", guard.site)
        operands = *context, *wide(*guard.report, guard.bounds.before, guard.room)
        self._added[guard.instruction].append(
            ir.Instruction("call", None, ("preserve_mostcc",), "void", operands, "@cpu.require")
        )

    def _branch(self, guard: _Guard) -> None:
        function, lines = self.function, self._added[guard.instruction]
        block, following = self._last_parts.get(guard.block, guard.block), function.new_name()[1:]
        is_allowed = self._comparison(guard)
        if guard.bounds.number == "0" or not is_literal(guard.bounds.number):
            block = function.new_name()[1:]
            lines += [ir.branch(is_allowed, following, block), ir.Block(block, [])]
            operands = function.item, *wide(*guard.report)
            is_allowed = function.call(lines, "i1", "cpu.is_in_some_region", *operands)
        lines += [ir.branch(is_allowed, following, ".refuse"), ir.Block(following, [])]
        self._refusals.append((block, guard.site, *guard.report))
        self._last_parts[guard.block] = following

    def _comparison(self, guard: _Guard) -> str:
        function, lines = self.function, self._added[guard.instruction]
        access, bounds = guard.access, guard.bounds
        start = function.add(lines, bounds.before, bounds.offset)
        if (
            bounds.home is None
            or not is_literal(access.size)
            or bounds.step % int(access.alignment)
        ):
            self.comparisons.append(None)
            address = function.add(lines, bounds.root, bounds.offset)
            operands = wide(start, access.size, guard.room, address, access.alignment)
            return function.call(lines, "i1", "cpu.fits", *operands)
        # The first offset at which the access does not fit, or 0 if the root is misaligned for it.
        root = "0" if bounds.root_alignment >= int(access.alignment) else bounds.root
        key = guard.room, access.size, root, access.alignment
        if key not in self._limits:
            self._limits[key] = function.call(bounds.home, "i64", "cpu.limit", *wide(*key))
        self.comparisons.append(rows.Comparison(start, self._limits[key]))
        is_inside = function.compare(lines, "ult", start, self._limits[key])
        if self.is_entry:
            return function.binary(lines, "or", "i1", rows.IS_PROVED, is_inside)
        return is_inside

    def guarded(self) -> ir.Function:
        """The function with all that has been added, and without marks."""
        heading = self.function.code.heading
        if self.is_entry:
            heading = heading.changed(flags=("internal",))
        return ir.Function(heading, in_blocks([*self._lines(), *self._refusal()]))

    def _lines(self) -> Iterator[ir.Instruction | ir.Block]:
        function = self.function
        for block in function.code.blocks:
            yield ir.Block(block.label, [])
            if block is function.code.blocks[0]:
                yield from self._variables()
                yield from function.prologue
            for instruction in block.instructions:
                if instruction.opcode == "alloca" or instruction.callee_name == "cpu.site":
                    continue
                before = function.before.get(instruction.result, ())
                if instruction.opcode == "phi":
                    yield from map(self._from_last_parts, (*before, instruction))
                    continue
                yield from self._added.get(instruction, ())
                yield from before
                yield unmarked(instruction, function.item)
                yield from function.after.get(instruction.result, ())

    def _from_last_parts(self, phi: ir.Instruction | ir.Block) -> ir.Instruction:
        assert isinstance(phi, ir.Instruction)
        return phi.changed(labels=tuple(self._last_parts.get(each, each) for each in phi.labels))

    def _variables(self) -> Iterator[ir.Instruction]:
        """LLVM may take any branch on a value that was never written, so it must see none."""
        function, origins, first_uses = self.function, self._origins, []
        for register, (origin, alignment) in self._provenance.variables.items():
            if origin.size > _LARGEST_ON_STACK or (origin.is_handed_on and origins.are_searched):
                origins.move_to_private_memory(origin, alignment)
                operands = function.item, *wide(str(origin.place))
                first_uses.append(ir.call(register, "ptr", "cpu.private_address", *operands))
            else:
                yield function.definitions[register]
                first_uses.append(_clearing(register, origin.size, alignment))
        yield from first_uses

    def _refusal(self) -> Iterator[ir.Instruction | ir.Block]:
        if not self._refusals:
            return
        yield ir.Block(".refuse", [])
        blocks, *columns = zip(*self._refusals, strict=True)
        operands = []
        for index, values in enumerate(columns):
            operands.append(operand := ir.Operand("i64" if index else "i32", f"%.refused{index}"))
            yield ir.phi(operand.value, operand.type, zip(values, blocks, strict=True))
        yield ir.call(None, "void", "cpu.refuse", self.function.item, *operands)
        yield ir.Instruction("unreachable")


def _clearing(variable: str, size: int, alignment: int) -> ir.Instruction:
    target = ir.Operand("ptr", variable, (f"align {alignment}",))
    operands = target, ir.Operand("i8", "0"), *wide(size), ir.Operand("i1", "false")
    return ir.call(None, "void", "llvm.memset.p0.i64", *operands)
