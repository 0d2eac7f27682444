"""Takes the vectors of `sycl::vec` apart, since LLVM vectorises no loop that already has any."""

from __future__ import annotations

from collections.abc import Iterator

from .....core import ir

_ELEMENTS = ("float", "double", "i32", "i64")


def split_vectors(function: ir.Function) -> None:
    """Only if it does no more than load and store them, and use their elements."""
    found = [
        each for each in function.instructions() if each.may_mention("<") and _has_vector(each)
    ]
    if not found or not all(map(_can_split, found)):
        return
    numbers, aliases = {each: number for number, each in enumerate(found)}, dict[str, str]()
    function.rewrite(lambda x: _split(x, numbers[x], aliases) if x in numbers else [x])
    for name in aliases:
        while aliases[name] in aliases:
            aliases[name] = aliases[aliases[name]]
    function.replace_uses(aliases)


def _has_vector(instruction: ir.Instruction) -> bool:
    return any("<" in each for each in (instruction.type, *(x.type for x in instruction.operands)))


def _vector_type(instruction: ir.Instruction) -> tuple[int, str]:
    count, _, element = (instruction.type or instruction.operands[0].type)[1:-1].partition(" x ")
    return int(count) if count.isdigit() else 0, element


def _can_split(instruction: ir.Instruction) -> bool:
    count, element = _vector_type(instruction)
    vectors = (each.value for each in instruction.operands if "<" in each.type)
    if element not in _ELEMENTS or not all(x[0] == "%" or _constants(x, count) for x in vectors):
        return False
    if instruction.opcode in ("extractelement", "insertelement"):
        index = instruction.operands[-1].value
        return index.isdigit() and int(index) < count
    return instruction.opcode in ("load", "store") and not instruction.flags


def _constants(vector: str, count: int) -> list[str]:
    """The elements of a constant, or none if it has an expression."""
    if vector in ("zeroinitializer", "undef", "poison"):
        return [vector] * count
    return [] if "(" in vector else [each.split()[1] for each in vector[1:-1].split(",")]


def _split(
    instruction: ir.Instruction, number: int, aliases: dict[str, str]
) -> Iterator[ir.Instruction]:
    """A register that is only another name for a value goes into `aliases`."""
    count, type = _vector_type(instruction)
    result, operands = instruction.result or "", instruction.operands

    def part(vector: str, index: int) -> str:
        return f"{vector}-e{index}" if vector[0] == "%" else _constants(vector, count)[index]

    if instruction.opcode == "extractelement":
        aliases[result] = part(operands[0].value, int(operands[1].value))
        return
    for index in range(count):
        name = part(result or f"%store-{number}", index)
        if instruction.opcode == "insertelement":
            is_new = index == int(operands[2].value)
            aliases[name] = operands[1].value if is_new else part(operands[0].value, index)
        else:
            alignment = min(instruction.alignment or 1, ir.size_of(type) or 1)
            step = ir.element_pointer(place := f"{name}-at", type, operands[-1], str(index))
            yield step.changed(flags=("inbounds",))
            if result:
                yield ir.load(name, type, place, alignment)
            else:
                yield ir.store(ir.Operand(type, part(operands[0].value, index)), place, alignment)
