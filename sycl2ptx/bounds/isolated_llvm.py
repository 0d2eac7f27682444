"""Runs LLVM on another compiler's IR, in a process of its own.

LLVM ends its process on many faults: damaged bitcode, a broken module with debug information, an
instruction that the target lacks. Here that becomes a `CompileError`.
"""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from ..errors import CompileError, ToolError
from ..frontend.diagnostics import Diagnostic

if TYPE_CHECKING:
    from ..options import Options

Task = Literal["print", "optimize", "ptx"]

_MAX_NOTES = 6
_MAX_LINE = 300
_PLACE = re.compile(r"<string>:(\d+):(\d+): error: (.*)")


def run_llvm(task: Task, module: bytes, name: str, options: Options) -> str:
    """Every task verifies the module, which is text or bitcode."""
    import subprocess

    settings = [task, options.arch, str(options.optimization), "fast" * options.fast_math]
    search_path = os.pathsep.join(os.path.abspath(each) for each in sys.path)
    try:
        run = subprocess.run(
            [sys.executable, "-P", "-m", __name__, *settings],
            input=module,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": search_path},
            check=False,
        )
    except OSError as error:
        raise ToolError(f"cannot start Python for LLVM: {error.strerror}") from None
    if run.returncode == 0:
        return run.stdout.decode("utf-8", "surrogateescape")
    raise CompileError(_diagnostics(run.stderr.decode(errors="replace"), run.returncode, name))


def _diagnostics(log: str, status: int, name: str) -> list[Diagnostic]:
    log = re.sub(r"(?m)^.*: (?=Assertion `)", "", log)  # a path on the machine that built LLVM
    lines = [line for line in log.splitlines() if line.strip()]
    for line, excerpt in zip(lines, [*lines[1:], ""], strict=False):
        if place := _PLACE.match(line):
            row, column = int(place[1]), int(place[2])
            return [Diagnostic("error", place[3], name, row, column, source_line=excerpt)]
    first, *rest = [line[:_MAX_LINE] for line in lines] or [f"it ended with status {status}"]
    problem = f"LLVM cannot take this module: {first.removeprefix('LLVM ERROR: ')}"
    notes = [Diagnostic("note", line.strip(), name) for line in rest[:_MAX_NOTES]]
    return [Diagnostic("error", problem, name), *notes]


def is_bitcode(module: bytes) -> bool:
    return module.startswith((b"BC\xc0\xde", b"\xde\xc0\x17\x0b"))


def _serve(task: str, arch: str, level: str, fast_math: str) -> str:
    import llvmlite.binding as llvm

    data = sys.stdin.buffer.read()
    if is_bitcode(data):
        module = llvm.parse_bitcode(data)
    elif b"\0" in data:
        raise RuntimeError("it is neither text nor bitcode")  # LLVM would stop reading there
    else:
        # llvmlite takes only UTF-8. Other bytes can stand in strings, where this is their escape.
        text = data.decode("utf-8", "surrogateescape")
        module = llvm.parse_assembly(re.sub("[\udc80-\udcff]", _escaped, text))
    module.verify()
    if task == "print":
        return str(module)

    from ..frontend.derived_cache import cached
    from ..nvptx import compiler

    module.triple = compiler.TRIPLE
    if not module.data_layout:
        llvm.initialize_all_targets()
        machine = llvm.Target.from_triple(compiler.TRIPLE).create_target_machine(arch)
        module.data_layout = str(machine.target_data)
    stage = compiler.optimize if task == "optimize" else compiler.compile_to_ptx
    return stage(str(module), arch, int(level), bool(fast_math), store=cached)


def _escaped(byte: re.Match[str]) -> str:
    return f"\\{ord(byte[0]) & 0xFF:02X}"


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
