"""Keeps LLVM from dropping an access that it sees to be outside a private variable.

LLVM sees that only while it makes registers of the variable, once casts and calls are resolved. So
each variable first gets a vast margin on either side, which one volatile store fills. LLVM cuts the
margins off the variable. If anything else is left using one, the variable is kept in memory, LLVM
runs again, and the access gets its guard like any other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from .....core import ir
from .accesses import is_inside_variable, size_and_alignment, variable_sizes
from .printed import wide

_MARGIN = 2**56  # bytes, which are never allocated
_FILLING = ir.Operand(f"[{_MARGIN} x i8]", "zeroinitializer")
# A struct keeps the variable's own type, so that LLVM does not make an integer of a pointer.
_BEFORE, _AFTER = f"{{ {_FILLING.type}, ", f", {_FILLING.type} }}"
_SUFFIX = ".margins"  # of a variable's name, after its number; LLVM only adds to a name


def with_accesses_kept(
    functions: Iterable[ir.Function], inline: Callable[[], ir.Module]
) -> ir.Module:
    """`inline` has LLVM work on the functions as they then are. The result has no margins."""
    variables: dict[int, tuple[ir.Function, str]] = {}
    for function in functions:
        exposed = _exposed_variables(function) + _copy_struct_parameters(function)
        numbers = {name: number for number, name in enumerate(exposed, len(variables))}
        variables |= {number: (function, name) for name, number in numbers.items()}
        entry = function.blocks[0]
        entry.instructions = [new for old in entry.instructions for new in _widened(old, numbers)]
    while True:
        module = inline()
        overrun = {number for each in module.definitions for number in _remove_margins(each)}
        if not overrun:
            return module
        for number in sorted(overrun):
            _keep_in_memory(*variables.pop(number))


def _exposed_variables(function: ir.Function) -> list[str]:
    """Those whose address is used for more than a load or a store that fits."""
    sizes = variable_sizes(function)
    used: set[str] = set()
    for each in function.instructions() if sizes else ():
        if each.opcode != "alloca" and each.may_mention("%v_"):
            names = each.uses()
            used.update(names[:-1] if is_inside_variable(each, sizes) else names)
    return [name for name in sizes if name in used]


def _copy_struct_parameters(function: ir.Function) -> list[str]:
    """The copy that LLVM would make of each has no margins. Returns the new variables."""
    if not (structs := [each for each in function.heading.parameters if each.is_by_value]):
        return []
    given = {each: ir.Operand("ptr", f"{each.value}.given") for each in structs}
    parameters = tuple(given.get(each, each) for each in function.heading.parameters)
    function.heading = function.heading.changed(parameters=parameters)
    for struct in structs:
        type, aligned = struct.by_value_type, (f"align {struct.alignment}",)
        pointers = (ir.Operand("ptr", each.value, aligned) for each in (struct, given[struct]))
        operands = *pointers, *wide(str(ir.size_of(type))), ir.Operand("i1", "false")
        function.blocks[0].instructions[:0] = (
            ir.Instruction("alloca", struct.value, type=type, alignment=struct.alignment),
            ir.call(None, "void", "llvm.memcpy.p0.p0.i64", *operands),
        )
    return [each.value for each in structs]


def _widened(variable: ir.Instruction, numbers: Mapping[str, int]) -> Iterator[ir.Instruction]:
    """Any other instruction stays as it is."""
    if (name := variable.result or "") not in numbers:
        yield variable
        return
    size, _ = size_and_alignment(variable)
    whole, end = (ir.Operand("ptr", f"{name}.{x}") for x in (f"{numbers[name]}{_SUFFIX}", "end"))
    yield variable.changed(result=whole.value, type=_BEFORE + variable.type + _AFTER)
    yield ir.element_pointer(name, "i8", whole, str(_MARGIN))
    yield ir.element_pointer(end.value, "i8", whole, str(_MARGIN + size))
    for margin in whole, end:
        yield ir.Instruction("store", None, ("volatile",), "", (_FILLING, margin), alignment=1)


def _keep_in_memory(function: ir.Function, variable: str) -> None:
    """LLVM cannot see what a mark does with the address."""
    operands = ir.Operand("ptr", variable), *wide(1, 0)
    mark = ir.call(f"{variable}.kept", "ptr", "cpu.element", *operands)
    function.blocks[0].instructions.insert(-1, mark)


def _is_vast(type: str) -> bool:
    return _FILLING.type in type or (ir.size_of(type) or 0) > _MARGIN


def _fills_margin(instruction: ir.Instruction) -> bool:

    is_candidate = instruction.opcode == "store" and instruction.may_mention(_FILLING.type)
    return is_candidate and instruction.operands[0] == _FILLING


def _remove_margins(function: ir.Function) -> list[int]:
    """Returns the numbers of the variables whose margins were cut off and are still used."""
    vast = {each.result: each.type for each in function.find("alloca") if _is_vast(each.type)}
    if not vast:
        return []
    whole = {x for x, type in vast.items() if type.startswith(_BEFORE) and type.endswith(_AFTER)}
    cut_off = vast.keys() - whole
    used: set[str] = set()

    def narrowed(each: ir.Instruction) -> Iterator[ir.Instruction]:
        if each.result in cut_off or _fills_margin(each):
            return
        if each.result in whole:
            inside = ir.Operand("ptr", f"{each.result}.inside")
            yield each.changed(result=inside.value, type=each.type[len(_BEFORE) : -len(_AFTER)])
            yield ir.element_pointer(each.result, "i8", inside, str(-_MARGIN))
            return
        if each.may_mention(_SUFFIX):
            used.update(name for name in each.uses() if name in cut_off)
        yield each

    function.rewrite(narrowed)
    return [int(name.partition(_SUFFIX)[0].rpartition(".")[2]) for name in used]
