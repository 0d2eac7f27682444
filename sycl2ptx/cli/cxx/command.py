"""One run of `sycl2ptx-cxx`: compiles each source to an object, and links unless `-c` is given."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from tempfile import TemporaryDirectory

from ...building.job import COMMAND, Device, Job, Rule
from ...core.diagnostics import Diagnostic
from ...errors import CompileError, InternalError, OptionError, ToolError
from ...host.compiler import Compiler, find_compiler, run_tool
from ...host.errors import HostError, ToolFailed
from ...support import faults
from ...support.version import __version__
from ..outputs import wants_colour
from .arguments import Input, Invocation, read_invocation

_HELP = f"""\
usage: {COMMAND} [options] FILE...

Builds a SYCL program that runs on any NVIDIA GPU, or on the CPU where there is none. It takes the
files and options of g++ and of icpx -fsycl, and these:

  --arch sm_NN                 compile for these GPUs only (default: all from sm_75 on)
  -fsycl-host-compiler=PATH    the host compiler (default: $SYCL2PTX_HOST_CXX, else c++)
  --max-work-group-size A,B,C  and the other launch bounds that sycl2ptx --help lists
  --specialize                 bound each kernel to its local size when it is launched
  --no-checked-code            build faster, without the code that SYCL2PTX_CHECK runs

When the program runs, SYCL2PTX_DEVICE=cpu, cuda or cuda:N chooses its device, and SYCL2PTX_CHECK=1
checks the memory accesses of kernels on the CPU. SYCL2PTX_RECORD=FILE writes a bounds file for the
local sizes that it launches."""
_OF_THE_LINKER = re.compile(
    r"-(l|L|Wl,|Xlinker|fuse-ld=).*|-(shared|rdynamic|static.*|(no-)?pie|s|r|z)"
)


def run(arguments: Sequence[str]) -> int:
    try:
        with faults.as_internal_errors(faults.command_recipe):
            return _run(arguments)
    except CompileError as error:
        _report(error.diagnostics)
    except (OptionError, ToolError) as error:
        _report([Diagnostic("error", str(error), COMMAND)])
    except InternalError as error:
        _report(faults.as_diagnostics(error, COMMAND))
    return 1


def _run(arguments: Sequence[str]) -> int:
    if "--help" in arguments:
        print(_HELP)
        return 0
    if "--version" in arguments:
        print(f"{COMMAND} {__version__}", flush=True)
    try:
        with TemporaryDirectory(prefix=f"{COMMAND}-") as scratch:
            _serve(read_invocation(arguments), scratch)
    except ToolFailed as failure:
        return failure.status
    except HostError as error:
        raise ToolError(str(error)) from None
    return 0


def _report(diagnostics: Iterable[Diagnostic]) -> None:
    for each in diagnostics:
        print(each.render(wants_colour("auto", sys.stderr)), file=sys.stderr)


def _serve(invocation: Invocation, scratch: str) -> None:
    compiler = find_compiler(invocation.host_compiler)
    words = invocation.host_words(compiler.is_gnu)
    flags = [word for each in words if not isinstance(each, Input) for word in each]
    defaults = _defaults(flags, compiler)
    if invocation.makes_no_object:
        _hand_over(invocation, words, defaults if invocation.inputs else [], compiler)
        return
    _check_output(invocation)

    @cache
    def device() -> Device:
        from .device import read_device

        return read_device(invocation, compiler)

    for_compiling = [
        w for e in words if isinstance(e, tuple) and not _OF_THE_LINKER.fullmatch(e[0]) for w in e
    ]
    levels = [each for each in flags if re.fullmatch(r"-g(gdb|dwarf.*|line-tables-only)?\d?", each)]
    has_debug = bool(levels) and levels[-1] != "-g0"
    job = Job(compiler, [*defaults, *for_compiling], has_debug, device, _report, scratch)
    command: list[str] = []
    for number, each in enumerate(words):
        if not isinstance(each, Input):
            command += each
        elif each.is_source:
            command.append(_compile(each, os.path.join(scratch, f"{number}.o"), invocation, job))
        elif invocation.only_compiles:  # such as assembler, or a header to precompile
            others = [word for word in words if word is each or not isinstance(word, Input)]
            _hand_over(invocation, others, defaults, compiler)
        else:
            command += each.words
    if not invocation.only_compiles:
        from ...building.linking import link

        link([*command, *(["-o", invocation.output] if invocation.output else [])], job)


def _defaults(flags: Sequence[str], compiler: Compiler) -> list[str]:
    """They come first, so that the user's flags win. icpx optimises unless it is to debug."""
    level = [] if any(each.startswith(("-O", "-g")) for each in flags) else ["-O2"]
    return ["-std=gnu++20", *level, *compiler.sycl_flags]


def _hand_over(
    invocation: Invocation,
    words: Sequence[tuple[str, ...] | Input],
    defaults: list[str],
    compiler: Compiler,
) -> None:
    command = [word for each in words for word in (each.words if isinstance(each, Input) else each)]
    command += invocation.rule_flags + ["-c"] * invocation.only_compiles
    for flag, path in (("-o", invocation.output), ("-MF", invocation.rule_file)):
        command += [flag, path] if path else []
    run_tool([compiler.path, *defaults, *command])


def _check_output(invocation: Invocation) -> None:
    output, paths = invocation.output, [each.path for each in invocation.inputs]
    if output and invocation.only_compiles and len(paths) > 1:
        raise OptionError("with -c, -o names the object of a single file")
    for path in filter(os.path.exists, paths if output and os.path.exists(output) else ()):
        if output and os.path.samefile(path, output) and os.path.isfile(path):
            raise OptionError(f"'{output}' is an input, and would be overwritten")


def _compile(source: Input, draft: str, invocation: Invocation, job: Job) -> str:
    """Gives the object's path."""
    from ...building.compiling import compile_file

    path, stem = source.path, os.path.splitext(os.path.basename(source.path))[0]
    if path == "-":
        with open(path := os.path.join(job.scratch, "stdin.cpp"), "wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        job = job._replace(flags=["-iquote.", *job.flags])
    target, rule = invocation.output or f"{stem}.o", None
    if {"-MD", "-MMD"} & {*invocation.rule_flags}:
        naming = [] if {"-MT", "-MQ"} & {*invocation.rule_flags} else ["-MQ", target]
        file = invocation.rule_file or f"{os.path.splitext(target)[0]}.d"
        rule = Rule(file, [*invocation.rule_flags, *naming])
    compile_file(path, draft, rule, job)
    if invocation.only_compiles:
        try:
            shutil.copyfile(draft, target)
        except OSError as error:
            raise HostError(f"cannot write '{target}': {error.strerror}") from None
    return draft
