"""Our flags and their help."""

from __future__ import annotations

import argparse
from typing import NoReturn

from ...core.diagnostics import WARNINGS
from ...errors import OptionError
from ...frontend.dialects import FAST_MATH, STANDARDS
from ...report import CONDITIONS
from ...report import SUFFIXES as REPORT_SUFFIXES
from ...support.version import __version__
from ..files import STANDARD_STREAM
from .bounds import add_bound_flags

SUFFIXES = {
    "ptx": ".ptx",
    "llvm": ".ll",
    "llvm-opt": ".opt.ll",
    "cubin": ".cubin",
    "ast": ".ast",
    "preprocessed": ".ii",
    "json": ".json",
    "report": ".report",
    "patch": ".patch",
}
LEVELS = {"0": 0, "1": 1, "2": 2, "3": 3, "g": 1, "s": 2, "z": 2, "fast": 3}

_EPILOG = f"""\
warnings: {", ".join(WARNINGS)}.
DPC++'s and nvcc's spellings work too: -fsycl, -fsycl-targets=, -Xsycl-target-backend,
--offload-arch=, --cuda-gpu-arch=, -arch=, -S, -E, -emit-llvm, -Xcuda-ptxas, --maxrregcount=.
The exit status is 0 if every kernel was compiled, 1 after an error, and 2 for wrong usage."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(message)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        print(end="", flush=True)  # so that the help meets a closed pipe before Python ends
        super().exit(status, message)


def _parts(text: str) -> list[str]:
    if not set(parts := text.split(",")) <= set(FAST_MATH):
        raise argparse.ArgumentTypeError(f"the parts are {', '.join(FAST_MATH)}, not '{text}'")
    return parts


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="sycl2ptx",
        usage="%(prog)s [options] FILE...",
        description="Compiles the kernels of SYCL files, or LLVM IR (.ll, .bc), to PTX."
        " The FILE - is standard input. The report and the gate also read PTX, cubins and what"
        " sycl2ptx-cxx built.",
        epilog=_EPILOG,
        allow_abbrev=False,
        # To ask for the terminal's width, argparse would import shutil and its compressors.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    add = parser.add_argument_group("output").add_argument
    add("-o", dest="output", metavar="FILE", default=STANDARD_STREAM,
        help="a file, or a folder for several inputs (default: standard output)")  # fmt: skip
    add("--emit", metavar="KIND", choices=SUFFIXES, default="ptx",
        help=f"{', '.join(SUFFIXES)} (default: ptx)")  # fmt: skip
    add("--arch", metavar="sm_NN", action="append",
        help="sm_75 to sm_121 (default: sm_90); the report and --fail-on take several")  # fmt: skip
    add("--kernel", metavar="GLOB", action="append", help="compile these kernels only")
    add("--instantiate", metavar="NAME", action="append",
        help="instantiate a template that the file never calls, as in 'scale<float>'")  # fmt: skip
    add("--link", action="store_true", help="make one module of all files, for SYCL_EXTERNAL")
    add("--keep-going", action="store_true", help="emit the kernels that compile; still exit 1")
    add("-x", dest="language", metavar="c++|ir", choices=("c++", "ir"),
        help="the language of every input (default: by its suffix)")  # fmt: skip
    add("--no-cache", action="store_true", help="neither read nor write cached results")

    add = parser.add_argument_group("builds").add_argument
    add("-p", dest="database", metavar="PATH",
        help="take each file's flags from a compile_commands.json, or the folder that has one;"
        " without a FILE, compile those of its files that have kernels")  # fmt: skip
    add("--ignore-flag", metavar="GLOB", action="append", help="skip these flags of that build")
    add("-j", dest="jobs", metavar="N", type=int, default=1,
        help="compile N files side by side; 0 is one for each core")  # fmt: skip
    add("-MD", action="store_true", help="also write a make rule that names the files read")
    add("-MF", metavar="FILE", help="where to write that rule")
    add("-MT", metavar="TARGET", help="that rule's target")
    add("-MP", action="store_true", help="add an empty rule for each header, which may then go")

    add_bound_flags(parser)

    add = parser.add_argument_group("report and gate").add_argument
    add("--report-format", metavar="FORMAT", choices=REPORT_SUFFIXES,
        help="text, json, html or svg (default: by the suffix of -o, else text)")  # fmt: skip
    add("--no-what-if", action="store_true", help="leave out the table of other bounds")
    add("--compare", metavar="FILE", action="append",
        help="set this input, or this report's JSON, beside the kernels")  # fmt: skip
    add("--fail-on", metavar="CONDITION", action="append", help=f"exit 1 on: {CONDITIONS}")
    add("--baseline", metavar="REPORT.json",
        help="exit 1 if a kernel spills more, or has lower occupancy, than there")  # fmt: skip

    add = parser.add_argument_group("preprocessor").add_argument
    add("-I", dest="include_dirs", metavar="DIR", action="append", help="look here for headers")
    for flag, dest, meaning in (
        ("-iquote", "quote_dirs", 'look here before -I, for "quoted" headers only'),
        ("-isystem", "system_dirs", "look here after -I"),
        ("-idirafter", "after_dirs", "look here last"),
    ):
        add(flag, dest=dest, metavar="DIR", action="append", help=meaning)
    add("-D", dest="macros", metavar="NAME[=VALUE]", action="append",
        type=lambda text: (True, text), help="define a macro")  # fmt: skip
    add("-U", dest="macros", metavar="NAME", action="append",
        type=lambda text: (False, text), help="undefine a macro")  # fmt: skip
    add("-include", metavar="FILE", action="append", help="read this file first")
    add("-imacros", metavar="FILE", action="append", help="take only this file's macros")
    add("--host-flag", action="append", help=argparse.SUPPRESS)  # as `reading` respells -march=

    add = parser.add_argument_group("code").add_argument
    add("-std", metavar="c++NN", choices=STANDARDS, default="c++20",
        help="c++17, c++20 (default), c++23 or c++26, or gnu++NN")  # fmt: skip
    add("-O", dest="level", metavar="0..3", choices=LEVELS, default="3",
        help="optimisation level (default: 3)")  # fmt: skip
    add("-ffast-math", dest="math", action="append_const", const=(True, FAST_MATH),
        help="allow all that --relax-math can")  # fmt: skip
    add("-fno-fast-math", dest="math", action="append_const", const=(False, FAST_MATH),
        help="precise math (default)")  # fmt: skip
    add("--relax-math", dest="math", metavar="PARTS", action="append",
        type=lambda text: (True, _parts(text)), help=f"allow: {', '.join(FAST_MATH)}")  # fmt: skip
    add("--strict-math", dest="math", metavar="PARTS", action="append",
        type=lambda text: (False, _parts(text)), help="forbid these again")  # fmt: skip
    add("-fwrapv", dest="wraps", action="store_true", help="signed integers wrap around")
    add("-fno-wrapv", dest="wraps", action="store_false", help=argparse.SUPPRESS)
    add("-ffp-contract", metavar="off|on|fast", choices=("off", "on", "fast"),
        help="off: never fuse a multiplication with an addition")  # fmt: skip
    add("-lineinfo", action="store_true", help="map machine code to source lines, for profilers")
    add("-Xptxas", metavar="OPTION", action="append", help="pass to ptxas, for --emit cubin")

    add = parser.add_argument_group("diagnostics").add_argument
    add("-w", dest="is_quiet", action="store_true", help="no warnings")
    add("-W", dest="warnings", metavar="NAME", action="append",
        help="-WNAME and -Wno-NAME switch a warning; -Werror[=NAME] makes errors")  # fmt: skip
    add("--sarif", metavar="FILE", help="also write the diagnostics as SARIF, even after errors")
    add("--color", metavar="WHEN", choices=("auto", "always", "never"), default="auto",
        help="auto, always or never (default: auto)")  # fmt: skip
    return parser
