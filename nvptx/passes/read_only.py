"""Decides which loads may use the read-only cache."""

from __future__ import annotations

from ...core import ir

_MARK = '"restrict"'
_ONLY_READ = frozenset((_MARK, "readonly", "captures(none)"))
_MAKES_POINTER = ("getelementptr", "addrspacecast", "bitcast", "freeze", "phi", "select", "call")


def restore_noalias(module: ir.Module) -> bool:
    """Lets a kernel with barriers read through its `__restrict` pointers from that cache.

    LLVM takes `noalias` to mean that no other thread writes there either, so such a kernel's
    pointers come with a mark instead. Where LLVM has found that the kernel never writes through
    one, no thread does. Returns whether there was such a pointer.
    """
    is_changed = False
    for function in module.functions:
        heading = function.heading
        if heading.may_mention(_MARK) and "ptx_kernel" in heading.flags:
            parameters = tuple(map(_with_noalias, heading.parameters))
            if parameters != heading.parameters:
                function.heading, is_changed = heading.changed(parameters=parameters), True
    return is_changed


def _with_noalias(parameter: ir.Operand) -> ir.Operand:
    if not _ONLY_READ.issubset(parameter.attributes):
        return parameter
    return parameter._replace(attributes=("noalias", *parameter.without(_MARK).attributes))


def may_poll(module: ir.Module) -> bool:
    return module.may_mention("load atomic") or module.may_mention("load volatile")


def keep_polling_uncached(module: ir.Module) -> bool:
    """Keeps what an atomic or volatile load reads out of that cache.

    Code generation would send the load there if it reads a constant, or a `noalias` parameter that
    the kernel never writes. It then either aborts, or misses what the host or another kernel
    stores. Returns whether there was such a load.
    """
    is_changed, polled_by_any = False, set()
    for function in module.definitions:
        if not (polled := _polled_objects(function)):
            continue
        polled_by_any |= polled
        heading = function.heading
        parameters = tuple(
            x.without("noalias") if x.value in polled else x for x in heading.parameters
        )
        if parameters != heading.parameters:
            function.heading, is_changed = heading.changed(parameters=parameters), True
    for number, variable in enumerate(module.globals):
        if variable.kind == "constant" and f"@{variable.name}" in polled_by_any:
            module.globals[number], is_changed = variable._replace(kind="global"), True
    return is_changed


def _polled_objects(function: ir.Function) -> set[str]:
    """All that the addresses of its atomic and volatile loads are computed from."""
    loads = [*function.peek("load", "atomic"), *function.peek("load", "volatile")]
    pending = [name for load in loads if load.flags for name in load.uses()]
    definitions = function.definitions() if pending else {}
    found = set()
    while pending:
        found.add(value := pending.pop())
        if (source := definitions.pop(value, None)) and source.opcode in _MAKES_POINTER:
            pending += source.uses()
    return found
