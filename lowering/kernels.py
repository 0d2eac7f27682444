"""Lowers typed kernels: each one's entry, and the functions that it reaches."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..core.lowered import LoweredKernel
from ..frontend.kernels.building.kernel import Kernel
from .codegen.builder import Builder
from .codegen.module import Arithmetic, Module
from .entry import lower_entry
from .functions import Written, write


def lower(
    kernels: Iterable[Kernel], arithmetic: Arithmetic, marks_lines: bool = False
) -> Iterator[tuple[Kernel, LoweredKernel]]:
    """Gives each before it takes the next."""
    module = Module(arithmetic, marks_lines)
    written: dict[str, Written] = {}
    for kernel in kernels:
        try:
            lowered = _lower(kernel, module, written)
        except Exception as error:
            error.add_note(f"in the kernel '{kernel.description.name}'")
            raise
        yield kernel, lowered


def _lower(kernel: Kernel, module: Module, written: dict[str, Written]) -> LoweredKernel:
    # A jump back to shared destructor calls would look like a loop to tangles.py.
    module.shares_cleanups = not any(each.name == "__tangle_in" for each in kernel.functions)
    module.kind = kernel.kind if module.shares_cleanups else f"tangled {kernel.kind}"
    module.substitutes = kernel.substitutes
    own = kernel.entry.definition  # it is part of the entry
    reached = {module.name_of(each): each for each in kernel.functions if each is not own}
    code = Builder(module)
    entry, parameters = lower_entry(code, kernel)
    for name, function in reached.items():
        if name not in written:
            written[name] = write(function, module)
    parts = [Written(entry, code.constants, code.inline_ptx_at), *map(written.__getitem__, reached)]
    callees = [name for each in parts for name in each.function.callees]
    result = LoweredKernel(
        symbol=kernel.description.symbol,
        entry=entry,
        parameters=parameters,
        functions={name: written[name].function for name in reached},
        constants={name: module.constants[name] for each in parts for name in each.constants},
        intrinsics={name: module.intrinsics[name] for name in callees if name in module.intrinsics},
        static_local={
            name: module.static_local[name] for name in callees if name in module.static_local
        },
        inline_ptx_at=next(filter(None, (each.inline_ptx_at for each in parts)), None),
        dimensions=kernel.description.dimensions,
        marks_lines=module.marks_lines,
    )
    if "sycl.ballot.tangle" not in result.intrinsics:
        return result
    from .tangles import with_tangles_polled

    return with_tangles_polled(result)
