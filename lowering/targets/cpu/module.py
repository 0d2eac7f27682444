"""Builds the host module of a kernel, which is started by `cpu.start`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from ....core import ir
from ....core.alignment import round_up
from ....core.lowered import LoweredKernel
from ....core.tuples import NamedTuple
from ..binding import Intrinsic, callers_of, without_unsound_noalias
from . import intrinsics, mathematics, ranges
from .back_edges import Loops, loops_of
from .checks import marking, steps
from .checks.origins import Origins
from .checks.rows import IS_PROVED
from .coroutines import with_suspensions
from .groups import waits
from .groups.prospects import require_prospects
from .groups.stretches import UnsuitableError
from .groups.writing import for_whole_groups
from .intrinsics import WAITING, LocalLayout
from .length import Length, length_of, most_loops
from .rewriting import CONTEXT, PREFIX, Rewriter
from .slots import share_slots
from .state import expand, read_ir

INLINED_LAST = '"inlined-last"'  # as `alwaysinline`, once its own variables are registers
_ROW = """
define internal void @cpu.row(ptr %item, ptr %arguments, i64 %width) alwaysinline {
  call void @cpu.each_item(ptr %item, ptr %arguments, i64 %width, i1 false)
  ret void
}"""


class Mode(NamedTuple):
    """What a kernel is compiled for."""

    check: bool
    covered_dimensions: int = 0  # a `range` kernel's, if every grid will cover its range
    is_shuffled: bool = False
    needs_whole_groups: bool = False  # as `groups/` runs them, or else UnsuitableError is raised


class CpuModule(NamedTuple):
    text: str
    sites: tuple[str, ...]  # places in the user's code, by number
    length: Length
    is_coroutine: bool
    may_spin: bool  # a work-item may be waiting for any other
    notes_indices: bool  # it is a `range` kernel whose work-items may take several
    argument_offsets: tuple[int, ...]
    argument_bytes: int
    local: LocalLayout
    origins: Origins | None  # with checks


def cpu_module(
    kernel: LoweredKernel,
    mode: Mode,
    inline: Callable[[str], str],
    simplify: Callable[[str], str],
    are_arrays_given: bool = True,
    axes: int = 3,
) -> CpuModule:
    """`inline` has LLVM inline what is `alwaysinline` and promote variables, and prints the IR.

    `simplify` also has it unroll short loops and fold what it can, and name every value.
    With checks, the module also exports `cpu.constants`, the address of each constant.
    Arrays are not given in a whole program, where an argument may point anywhere into its memory.
    Beyond its first `axes`, every launch has sizes of 1; so 0 means a single work-item.
    """
    if mode.needs_whole_groups:
        return _whole_groups(kernel, mode.check, inline, simplify)
    if axes and not (mode.check or mode.is_shuffled or mode.covered_dimensions):
        with suppress(UnsuitableError):
            return _whole_groups(kernel, False, inline, simplify)
    offsets, argument_bytes = _argument_layout(kernel)
    local = _local_layout(kernel)
    lowered, functions = {kernel.symbol: kernel.entry, **kernel.functions}, _functions(kernel)
    loops = loops_of(functions)
    loop_count = most_loops(functions, loops)
    spinning = [name for name, each in loops.items() if each.may_spin]
    waiting = [name for name in kernel.intrinsics if name.startswith(WAITING)] + spinning
    is_coroutine = bool(waiting) or mode.is_shuffled
    clipped = 0 if is_coroutine else mode.covered_dimensions
    is_unstrided = clipped > 0 and ranges.remove_strides(functions[kernel.symbol], clipped)
    notes_indices = not is_unstrided and ranges.note_indices(functions[kernel.symbol])

    inlined = {kernel.symbol, *spinning, *callers_of(waiting, lowered)}
    if mode.check:
        inlined |= marking.worth_inlining(functions)
    rewriter = Rewriter(functions, list(_data(kernel)), mode.check)
    for name, function in functions.items():
        counted = loops[name] if mode.check else loops[name].polling()
        rewriter.rewrite(function, counted, name in inlined)
    length = length_of(rewriter.sites, loop_count)
    if length is not Length.SHORT:
        for function in functions.values():
            share_slots(function)
        if mode.check:
            _inline_last(functions[kernel.symbol])
    invoke = _invoke(kernel, offsets, is_coroutine or length is Length.SHORT, mode.check)
    support = [read_ir("fault"), *rewriter.arithmetic.helpers.values()]
    support.append(_bindings(kernel, local, mode.check))
    origins = steps.origins_of(_data(kernel), local, argument_bytes) if mode.check else None
    if origins:
        origins.are_arrays_given = are_arrays_given
    text, row_proof = _own_code(kernel, functions, invoke, support, origins, inline)
    argument_bytes = origins.argument_bytes if origins else argument_bytes
    if is_coroutine:
        support.append(read_ir("coroutine"))
    else:
        range_offsets = offsets[-clipped:] if is_unstrided else ()
        support += _loops(argument_bytes, range_offsets, row_proof, axes)
    text = "\n".join([text, expand("\n".join(support))])
    return CpuModule(
        with_suspensions(inline(text)) if is_coroutine else text,
        tuple(rewriter.sites),
        length,
        is_coroutine,
        may_spin=bool(spinning),
        notes_indices=notes_indices,
        argument_offsets=offsets,
        argument_bytes=argument_bytes,
        local=local,
        origins=origins,
    )


def _functions(kernel: LoweredKernel) -> dict[str, ir.Function]:
    lowered = {kernel.symbol: kernel.entry, **kernel.functions}
    sound = without_unsound_noalias(lowered, kernel.intrinsics)
    return {name: ir.read_function(each.text) for name, each in sound.items()}


def _data(kernel: LoweredKernel) -> dict[str, str]:
    """Its constants, without the hints for its loops."""
    return {name: text for name, text in kernel.constants.items() if not name.startswith("!")}


def _own_code(
    kernel: LoweredKernel,
    functions: Mapping[str, ir.Function],
    invoke: str,
    support: list[str],
    origins: Origins | None,
    inline: Callable[[str], str],
) -> tuple[str, str | None]:
    """Its text and any proof for rows. Given origins it has checks, which add to `support`."""
    data = _data(kernel)
    hints = [text for name, text in kernel.constants.items() if name not in data]

    def printed(*more: str) -> str:
        return "\n".join([*hints, *map(ir.print_function, functions.values()), invoke, *more])

    if not origins:
        return printed(*data.values()), None
    checked = steps.checked(
        functions.values(), lambda x: inline(printed(x)), "\n".join(support), data, origins
    )
    support.append(checked.support)
    return checked.text, checked.row_proof


def _whole_groups(
    kernel: LoweredKernel, check: bool, inline: Callable[[str], str], simplify: Callable[[str], str]
) -> CpuModule:
    """See `groups/`. Raises UnsuitableError."""
    has_waits = any(name.startswith(WAITING) for name in kernel.intrinsics)
    functions = _functions(kernel)
    loops = loops_of(functions)
    require_prospects(kernel, functions, loops, has_waits)
    loop_count = most_loops(functions, loops)
    rewriter = Rewriter(functions, list(_data(kernel)), check)
    for function in functions.values():
        rewriter.rewrite(function, Loops({}, {}), must_inline=True)
    if length_of(rewriter.sites, loop_count) is not Length.SHORT:
        raise UnsuitableError("it is too long")
    (offsets, argument_bytes), local = _argument_layout(kernel), _local_layout(kernel)
    support = [read_ir("fault"), *rewriter.arithmetic.helpers.values()]
    support.append(_bindings(kernel, local, check, own_body=waits.body))
    origins = steps.origins_of(_data(kernel), local, argument_bytes) if check else None
    invoke = _invoke(kernel, offsets, True, check)
    text, _ = _own_code(kernel, functions, invoke, support, origins, inline)
    if origins:
        argument_bytes = origins.argument_bytes
        if origins.private_bytes or "@cpu.require(" in text:
            raise UnsuitableError("its checks need a record for each work-item")
    support += [
        read_ir("groups/group"),
        *_group_loop(argument_bytes, has_groups=True),
        ranges.side_functions((), axes=0),
    ]
    text = simplify("\n".join([text, expand("\n".join(support))]))
    return CpuModule(
        for_whole_groups(text, kernel.dimensions, has_waits, check),
        tuple(rewriter.sites),
        Length.SHORT,
        is_coroutine=False,
        may_spin=False,
        notes_indices=False,
        argument_offsets=offsets,
        argument_bytes=argument_bytes,
        local=local,
        origins=origins,
    )


def _inline_last(function: ir.Function) -> None:
    """Inlining would merge its blocks, which `Builder.end_long_block` has cut for a reason."""
    attributes = (INLINED_LAST if x == "alwaysinline" else x for x in function.heading.attributes)
    function.heading = function.heading.changed(attributes=tuple(attributes))


def _loops(
    argument_bytes: int, range_offsets: Sequence[int], row_proof: str | None, axes: int
) -> list[str]:
    """Each loop that LLVM can see to run once spares it much time."""
    return [
        *_group_loop(argument_bytes, has_groups=axes > 0),
        ranges.side_functions(range_offsets, axes),
        read_ir("checks/rows") + row_proof if row_proof and axes else _ROW,
    ]


def _group_loop(argument_bytes: int, has_groups: bool) -> list[str]:
    loops = read_ir("loops").replace("ARGUMENT_BYTES", str(argument_bytes))
    return [loops.replace("HAS_GROUPS", str(has_groups).lower()), read_ir("points")]


def scheduler_module() -> str:
    """Exports `cpu.work`, and what `checks/guard.ll` declares."""
    parts = "scheduler", "some_lanes", "order", "points", "fault", "checks/search"
    return expand("".join(map(read_ir, parts)))


def _local_layout(kernel: LoweredKernel) -> LocalLayout:
    blocks, end, widest = {}, 0, 128
    for name, (size, alignment) in kernel.static_local.items():
        offset = round_up(end, alignment)
        blocks[name], end, widest = (offset, size), offset + size, max(widest, alignment)
    return LocalLayout(blocks, round_up(end, 128), widest)


def _argument_layout(kernel: LoweredKernel) -> tuple[tuple[int, ...], int]:
    offsets, end = [], 0
    for parameter in kernel.parameters:
        offsets.append(round_up(end, parameter.alignment))
        end = offsets[-1] + parameter.size
    return tuple(offsets), end


def _invoke(kernel: LoweredKernel, offsets: tuple[int, ...], is_inlined: bool, check: bool) -> str:
    """With checks it is not `internal` yet, or LLVM would drop it before it has a caller."""
    parameters = f"ptr %item, ptr %arguments, i1 {IS_PROVED}"
    inlining = "alwaysinline" if is_inlined else "noinline"
    lines = [
        f"define {'' if check else 'internal '}void @cpu.invoke({parameters}) {inlining} {{",
        "entry:",
    ]
    operands = ["ptr %item", "i32 0"]
    for n, ((type, _, alignment), offset) in enumerate(
        zip(kernel.parameters, offsets, strict=True)
    ):
        lines.append(f"  %place{n} = getelementptr i8, ptr %arguments, i64 {offset}")
        if type.startswith("[") and check:  # `margins` makes the copy
            operands.append(f"ptr %place{n}")
        elif type.startswith("["):
            operands.append(f"ptr byval({type}) align {alignment} %place{n}")
        else:
            lines.append(f"  %value{n} = load {type}, ptr %place{n}, align {alignment}")
            operands.append(f"{type} %value{n}")
    lines += [f"  call void @{PREFIX}{kernel.symbol}({', '.join(operands)})", "  ret void", "}"]
    return "\n".join(lines)


def _bindings(
    kernel: LoweredKernel,
    local: LocalLayout,
    check: bool,
    own_body: Callable[[Intrinsic], str | None] = lambda _: None,
) -> str:
    used = [Intrinsic(*each) for each in kernel.intrinsics.items() if each[0].startswith("sycl.")]
    context = [f"{each.type} {each.value}" for each in CONTEXT]
    text = "\n".join(
        each.define(own_body(each) or intrinsics.body(each, local, check), "alwaysinline", context)
        for each in used
    )
    return "\n".join([text, *mathematics.libm_declarations(expand(text))])
