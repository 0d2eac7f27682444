"""Takes a kernel's marked functions through the other steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from .....core import ir
from .....core.tuples import NamedTuple
from ..intrinsics import LocalLayout
from ..state import read_ir
from . import marking
from .guards import with_guards
from .margins import with_accesses_kept
from .origins import Origins
from .printed import read_without_promises


class Checked(NamedTuple):
    text: str  # with the constants
    support: str  # in our shorthand
    row_proof: str | None


def origins_of(constants: Mapping[str, str], local: LocalLayout, argument_bytes: int) -> Origins:
    return Origins(_described(constants), local, argument_bytes)


def checked(
    functions: Iterable[ir.Function],
    inline_with: Callable[[str], str],
    support: str,
    constants: Mapping[str, str],
    origins: Origins,
) -> Checked:
    """`inline_with` has LLVM work on the functions as they then are, and on these declarations."""
    declared = "\n".join([*_declared(support), marking.DECLARATIONS])
    marked = with_accesses_kept(functions, lambda: read_without_promises(inline_with(declared)))
    text, row_proof = with_guards(marked, origins)
    helpers = read_ir("checks/guard").replace("DYNAMIC_OFFSET", str(origins.scratch.place))
    return Checked("\n".join([text, *_numbered(constants)]), helpers, row_proof)


def _declared(support: str) -> list[str]:
    """Declarations of the functions that it defines."""
    headings = (each.heading for each in ir.read_module(support).definitions)
    declarations = (ir.Function(ir.Heading(x.name, x.type, x.parameters), []) for x in headings)
    return list(map(ir.print_function, declarations))


def _variables(constants: Mapping[str, str]) -> list[ir.Global]:
    return ir.read_module("\n".join(constants.values())).globals


def _described(constants: Mapping[str, str]) -> list[tuple[str, int]]:
    """The name in the source and the size of each."""
    return [
        (each.name.removeprefix("c_").partition(".")[0], ir.size_of(each.type) or 0)
        for each in _variables(constants)
    ]


def _numbered(constants: Mapping[str, str]) -> list[str]:
    """They are kept from LLVM until now, and so are parsed only once."""
    names = {name: f"cpu.constant.{number}" for number, name in enumerate(constants)}
    variables = [
        each._replace(name=names[each.name], contents=ir.with_globals_renamed(each.contents, names))
        for each in _variables(constants)
    ]
    addresses = "".join(f"ptr @{each.name}, " for each in variables)
    table = f"@cpu.constants = constant [{len(variables) + 1} x ptr] [{addresses}ptr null]"
    return [*map(ir.print_global, variables), table]
