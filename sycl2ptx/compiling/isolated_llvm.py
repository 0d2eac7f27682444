"""Runs LLVM on another compiler's IR, in a process of its own.

LLVM ends its process on many faults: damaged bitcode, a broken module with debug information, an
instruction that the target lacks. Here that becomes a `CompileError`.
"""

from __future__ import annotations

import re
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from ..core.diagnostics import Diagnostic
from ..errors import CompileError, ToolError
from ..frontend.preprocess.strays import first_pasted
from ..frontend.source import decode
from ..nvptx.processes import ChildError, call_in_new_python
from .inputs import is_bitcode

if TYPE_CHECKING:
    from ..options import Options

Task = Literal["print", "optimize", "ptx"]

_MAX_NOTES = 6
_MAX_LINE = 300
_PLACE = re.compile(r"<string>:(\d+):(\d+): error: (.*)")


def run_llvm(task: Task, module: bytes, name: str, options: Options) -> str:
    """Every task verifies the module, which is text or bitcode."""
    settings = task, module, options.arch, options.optimization, options.approximates
    try:
        try:
            return call_in_new_python(_perform, *settings, False)
        except ChildError:
            if task != "ptx" or b"+ptx" not in module:
                raise
        # The lowest version of PTX may lack one of its intrinsics. Its own compiler's has them all.
        return call_in_new_python(_perform, *settings, True)
    except OSError as error:
        raise ToolError(f"cannot start Python for LLVM: {error.strerror}") from None
    except ChildError as error:
        if (place := _PLACE.search(str(error))) and not is_bitcode(module):
            raise CompileError([_at(place, ir_text(module), name)]) from None
        raise CompileError(_diagnostics(str(error), name)) from None


def _at(place: re.Match[str], text: str, name: str) -> Diagnostic:
    """LLVM's column counts the bytes of the line as it was given to LLVM."""
    row, message = int(place[1]), place[3]
    line = "".join(text.split("\n")[row - 1 : row]).removesuffix("\r")
    ends = accumulate(len(_for_llvm(character).encode()) for character in line)
    index = sum(end < int(place[2]) for end in ends)
    index, message = first_pasted(line, index) or (index, message)
    return Diagnostic("error", message, name, row, index + 1, source_line=line)


def _diagnostics(log: str, name: str) -> list[Diagnostic]:
    log = re.sub(r"(?m)^.*: (?=Assertion `)", "", log)  # a path on the machine that built LLVM
    first, *rest = [line[:_MAX_LINE] for line in log.splitlines() if line.strip()]
    problem = f"LLVM cannot take this module: {first.removeprefix('LLVM ERROR: ')}"
    notes = [Diagnostic("note", line.strip(), name) for line in rest[:_MAX_NOTES]]
    return [Diagnostic("error", problem, name), *notes]


def ir_text(module: bytes) -> str:
    """Line ends stay as they are, but for a lone CR, at which LLVM's messages count no line."""
    return re.sub("\r(?!\n)", "\n", decode(module))


def _perform(
    task: Task, data: bytes, arch: str, level: int, fast_math: bool, keeps_version: bool
) -> str:
    """Runs in the child process."""
    import llvmlite.binding as llvm

    if is_bitcode(data):
        module = llvm.parse_bitcode(data)
    elif "\0" in (text := ir_text(data)):
        raise RuntimeError("it is neither text nor bitcode")  # LLVM would stop reading there
    else:
        module = llvm.parse_assembly(_for_llvm(text))
    module.verify()
    if task == "print":
        return str(module)

    from ..nvptx import compiler, emission

    module.triple = emission.TRIPLE
    if not module.data_layout:
        module.data_layout = str(emission.machine_for(arch, 0).target_data)
    if task == "optimize":
        return compiler.optimize(str(module), arch, level, fast_math)
    text = str(module)
    features = _own_version(text) if keeps_version else ""
    return compiler.compile_to_ptx(text, arch, level, fast_math, features)


def _own_version(text: str) -> str:
    """The latest feature such as "+ptx80" that its functions have, or else ""."""
    from ..core import ir

    groups = map(ir.read_attributes, ir.read_module(text).attribute_groups.values())
    lists = [
        x.split('"')[3] for group in groups for x in group if x.startswith('"target-features"=')
    ]
    versions = [each[4:] for each in ",".join(lists).split(",") if each.startswith("+ptx")]
    return f"+ptx{max(map(int, versions))}" if versions else ""


def _for_llvm(text: str) -> str:
    """llvmlite takes only UTF-8. Other bytes can stand in strings, where this is their escape."""
    return re.sub("[\udc80-\udcff]", lambda byte: f"\\{ord(byte[0]) & 0xFF:02X}", text)
