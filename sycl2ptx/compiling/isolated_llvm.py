"""Runs LLVM on another compiler's IR, in a process of its own.

LLVM ends its process on many faults: damaged bitcode, a broken module with debug information, an
instruction that the target lacks. Here that becomes a `CompileError`.
"""

from __future__ import annotations

import re
import sys
from contextlib import suppress
from itertools import accumulate
from typing import TYPE_CHECKING, Literal

from ..core.diagnostics import Diagnostic
from ..errors import CompileError, ToolError
from ..frontend.preprocess.strays import first_pasted
from ..frontend.source import decode

if TYPE_CHECKING:
    from ..options import Options

Task = Literal["print", "optimize", "ptx"]

_MAX_NOTES = 6
_MAX_LINE = 300
_PTX_FEATURE = re.compile(rb'"target-features"="[^"]*\+ptx(\d\d)\b')
_PLACE = re.compile(r"<string>:(\d+):(\d+): error: (.*)")


def run_llvm(task: Task, module: bytes, name: str, options: Options) -> str:
    """Every task verifies the module, which is text or bitcode."""
    from ..nvptx.processes import run_module

    settings = [task, options.arch, str(options.optimization), "fast" * options.approximates]
    try:
        run = run_module(__name__, [*settings, ""], module)
        # The lowest version of PTX may lack one of its intrinsics. Its own compiler's has them all.
        if run.returncode and task == "ptx" and (versions := _PTX_FEATURE.findall(module)):
            run = run_module(__name__, [*settings, f"+ptx{max(map(int, versions))}"], module)
    except OSError as error:
        raise ToolError(f"cannot start Python for LLVM: {error.strerror}") from None
    if run.returncode == 0:
        return run.stdout.decode("utf-8", "surrogateescape")
    log = run.stderr.decode(errors="replace")
    if (place := _PLACE.search(log)) and not is_bitcode(module):
        raise CompileError([_at(place, ir_text(module), name)])
    raise CompileError(_diagnostics(log, run.returncode, name))


def _at(place: re.Match[str], text: str, name: str) -> Diagnostic:
    """LLVM's column counts the bytes of the line as it was given to LLVM."""
    row, message = int(place[1]), place[3]
    line = "".join(text.split("\n")[row - 1 : row]).removesuffix("\r")
    ends = accumulate(len(_for_llvm(character).encode()) for character in line)
    index = sum(end < int(place[2]) for end in ends)
    index, message = first_pasted(line, index) or (index, message)
    return Diagnostic("error", message, name, row, index + 1, source_line=line)


def _diagnostics(log: str, status: int, name: str) -> list[Diagnostic]:
    log = re.sub(r"(?m)^.*: (?=Assertion `)", "", log)  # a path on the machine that built LLVM
    lines = [line for line in log.splitlines() if line.strip()]
    first, *rest = [line[:_MAX_LINE] for line in lines] or [f"it ended with status {status}"]
    problem = f"LLVM cannot take this module: {first.removeprefix('LLVM ERROR: ')}"
    notes = [Diagnostic("note", line.strip(), name) for line in rest[:_MAX_NOTES]]
    return [Diagnostic("error", problem, name), *notes]


def is_bitcode(module: bytes) -> bool:
    return module.startswith((b"BC\xc0\xde", b"\xde\xc0\x17\x0b"))


def ir_text(module: bytes) -> str:
    """Line ends stay as they are, but for a lone CR, at which LLVM's messages count no line."""
    return re.sub("\r(?!\n)", "\n", decode(module).removeprefix("\ufeff"))


def _serve(task: str, arch: str, level: str, fast_math: str, features: str) -> str:
    import llvmlite.binding as llvm

    data = sys.stdin.buffer.read()
    if is_bitcode(data):
        module = llvm.parse_bitcode(data)
    elif "\0" in (text := ir_text(data)):
        raise RuntimeError("it is neither text nor bitcode")  # LLVM would stop reading there
    else:
        module = llvm.parse_assembly(_for_llvm(text))
    module.verify()
    if task == "print":
        return str(module)

    from ..core.derived_cache import cached
    from ..nvptx import compiler, emission

    module.triple = emission.TRIPLE
    if not module.data_layout:
        module.data_layout = str(emission.machine_for(arch, 0).target_data)
    if task == "optimize":
        return compiler.optimize(str(module), arch, int(level), bool(fast_math), cached)
    return compiler.compile_to_ptx(str(module), arch, int(level), bool(fast_math), cached, features)


def _for_llvm(text: str) -> str:
    """llvmlite takes only UTF-8. Other bytes can stand in strings, where this is their escape."""
    return re.sub("[\udc80-\udcff]", lambda byte: f"\\{ord(byte[0]) & 0xFF:02X}", text)


def _main() -> int:
    from ..nvptx.toolkit import ToolkitError

    with suppress(ImportError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # an abort here is no crash of ours
    try:
        result = _serve(*sys.argv[1:])
    except (RuntimeError, UnicodeError, ToolkitError) as error:
        print(error, file=sys.stderr)
        return 1
    sys.stdout.buffer.write(result.encode("utf-8", "surrogateescape"))
    return 0


if __name__ == "__main__":
    sys.exit(_main())
