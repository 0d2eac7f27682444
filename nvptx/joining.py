"""Makes one PTX module of those that LLVM has made from the kernels of one source file."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .versions import at_least, version_of

_HEADER_END = re.compile(r"(?m)^\.address_size \d+\n")
_SHARED = re.compile(
    r"(?m)^(?:\.extern \.func[^;]*|(?:\.extern )?\.(?:global|const|shared) .*);\n",
)
_DECLARED_NAME = re.compile(r"([\w$]+)\s*(?:\[|=|;|\n\()")
_ALIGNMENT = re.compile(r"\.align (\d+)")
_OWN_FUNCTION = re.compile(r"(?m)^\.func\s+(?:\([^)]*\)\s*)?([\w$]+)")
_ENTRY = re.compile(r"(?m)^\.visible \.entry ([\w$]+)")


def renamed(module: str, old: str, new: str) -> str | None:
    """Gives the module's one kernel another name. None if something else there has that name."""
    if old == new:
        return module
    if new in _own_names(module):
        return None
    module = re.sub(rf"(?<![\w$%]){re.escape(old)}(?=_param_\d+\b)", new, module)
    module = module.replace(f"// .globl\t{old}\n", f"// .globl\t{new}\n", 1)
    return module.replace(f".entry {old}(", f".entry {new}(", 1)


def joined(modules: Sequence[str]) -> str | None:
    """None if two of them mean different things by one name.

    A constant stays one object, since kernels may pass its address to each other. Each module keeps
    its own functions, which LLVM has fitted to their callers.
    """
    kernels = {name for module in modules for name in _ENTRY.findall(module)}
    if not all(kernels.isdisjoint(_own_names(module)) for module in modules):
        return None
    declarations: dict[str, str] = {}
    code: list[str] = []
    header = ""
    for number, module in enumerate(modules):
        header_end = next(_HEADER_END.finditer(module)).end()
        header, rest = module[:header_end], _with_own_functions(module[header_end:], number)
        before_code, brace, bodies = rest.partition("\n{\n")  # inline PTX may declare things too
        for declaration in _SHARED.findall(before_code):
            name = _DECLARED_NAME.findall(declaration)[0]
            known = declarations.setdefault(name, declaration)
            if _ALIGNMENT.sub("", known) != _ALIGNMENT.sub("", declaration):
                return None
            declarations[name] = max(known, declaration, key=_alignment_of)
        code += _SHARED.sub("", before_code), brace, bodies
    header = at_least(max(map(version_of, modules)), header)
    return "".join([header, "\n", *declarations.values(), *code])


def _own_names(module: str) -> set[str]:
    """Of its functions and variables. A kernel may be named like one of libdevice's."""
    variables = _SHARED.findall(module.partition("\n{\n")[0])
    return {*_OWN_FUNCTION.findall(module), *(_DECLARED_NAME.findall(x)[0] for x in variables)}


def _with_own_functions(code: str, number: int) -> str:
    if not number or not (names := set(_OWN_FUNCTION.findall(code))):
        return code
    mention = rf"(?<![\w$%.])(?:{'|'.join(map(re.escape, names))})(?![\w$])"
    return re.sub(mention, rf"\g<0>$part{number}", code)


def _alignment_of(declaration: str) -> int:
    """LLVM raises it for a module that loads several elements at once."""
    return max(map(int, _ALIGNMENT.findall(declaration)), default=1)
