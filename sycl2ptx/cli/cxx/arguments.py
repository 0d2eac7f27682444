"""Sorts a compiler's command line into inputs, the host compiler's flags, and flags for kernels."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...core.diagnostics import WARNINGS
from ...errors import OptionError

_SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".cp", ".C", ".CPP", ".c", ".sycl")
_MOST_NESTED_RESPONSES = 32

OWN_WITH_VALUE = """--arch --max-work-group-size --max-linear-work-group-size --bounds-for --policy
    --min-work-groups-per-cu --max-work-groups-per-mp --max-registers --bounds-file --relax-math
    --strict-math --bounds-from""".split()
OWN_SWITCHES = ("--infer-bounds", "--no-cache")
_ONLY_FOR_PTX = """--emit --kernel --instantiate --link --keep-going --fail-on --sarif
    --report-format --baseline --compare -fsycl-device-only -fsycl-link""".split()
_DEVICE_WITH_VALUE = """-arch --gpu-architecture --offload-arch --cuda-gpu-arch -gencode -Xptxas
    --ptxas-options -maxrregcount --maxrregcount -fp-model -fmad --fmad""".split()
_DEVICE_WITH_NEXT = re.compile(r"-Xs|-Xarch_device|-Xcuda-ptxas|-Xsycl-target-\w+(=.*)?")
_DEVICE_SWITCH = re.compile(
    r"-f(no-)?(sycl|gpu-|offload-|target-|cuda-|preview-breaking).*|--cuda-path=.*|-nocudalib"
    r"|-lineinfo|--?use_fast_math|--?prec-(div|sqrt)=.*|--?ftz.*|-no-ftz|-(no-)?fma|-ffp-model=.*"
    r"|-fimf-.*|-fp-speculation.*"
)
# g++ does not know these of clang's. Those that matter to kernels reach them all the same.
_OF_CLANG = re.compile(
    r"--gcc-(toolchain|install-dir)=.*|-f(no-)?(color-diagnostics|approx-func|honor-.*|vectorize)"
    r"|-ferror-limit=.*|-gline-tables-only|-fstandalone-debug|-Xclang|-mllvm|-Rpass.*"
    r"|-f(bracket-depth|constexpr-steps|(macro|constexpr)-backtrace-limit)=.*"
)
_FOR_THE_HOST = {"-xHost": "-march=native", "-xhost": "-march=native"}
_FOR_THE_HOST |= {"-qopenmp": "-fopenmp", "-fiopenmp": "-fopenmp", "-qopenmp-simd": "-fopenmp-simd"}
_ATTACHED = ("-D", "-U", "-I", "-L", "-l", "-iquote", "-isystem", "-idirafter", "-B")
_HOST_WITH_NEXT = """-include -imacros -isysroot --sysroot -Xlinker -Xassembler -Xpreprocessor
    -Xclang -mllvm -target --param -T -u -z -e -iprefix -dumpbase -dumpdir -include-pch""".split()
_STOPS_EARLY = ("-E", "-M", "-MM", "-fsyntax-only")


@dataclass(frozen=True)
class Input:
    path: str
    language: str | None  # as `-x` gave it

    @property
    def is_source(self) -> bool:
        return self.language == "c++" if self.language else self.path.endswith(_SOURCE_SUFFIXES)

    @property
    def words(self) -> list[str]:
        return ["-x", self.language, self.path, "-x", "none"] if self.language else [self.path]


@dataclass
class Invocation:
    host: list[tuple[str, ...] | Input] = field(default_factory=list)  # in order, for the linker
    device: list[str] = field(default_factory=list)  # all but inputs and outputs
    rule_flags: list[str] = field(default_factory=list)
    rule_file: str | None = None
    output: str | None = None
    host_compiler: str | None = None
    only_compiles: bool = False
    specializes: bool = False
    has_checked_code: bool = True

    @property
    def inputs(self) -> list[Input]:
        return [each for each in self.host if isinstance(each, Input)]

    def host_words(self, is_gnu: bool) -> list[tuple[str, ...] | Input]:
        return [
            each
            for each in self.host
            if isinstance(each, Input) or not (is_gnu and _OF_CLANG.fullmatch(each[0]))
        ]

    @property
    def makes_no_object(self) -> bool:
        return not self.inputs or any(each in self.device for each in _STOPS_EARLY)


def read_invocation(arguments: Iterable[str]) -> Invocation:
    """Raises `OptionError`."""
    invocation, language = Invocation(), None
    words = _with_response_files(arguments, 0)

    def value_of(word: str, flag: str) -> str:
        if not (value := word.removeprefix(flag) or next(words, "")):
            raise OptionError(f"{flag} needs a value")
        return value

    for word in words:
        word = _FOR_THE_HOST.get(word, word)
        flag, equals, attached = word.partition("=")
        if word == "-" or not word.startswith("-"):
            invocation.host.append(Input(word, language))
        elif flag in _ONLY_FOR_PTX or word == "-S":
            raise OptionError(f"sycl2ptx-cxx does not take {flag}; sycl2ptx makes PTX and reports")
        elif word == "-c":
            invocation.only_compiles = True
        elif word == "--specialize":
            invocation.specializes = True
        elif word == "--no-checked-code":
            invocation.has_checked_code = False
        elif word.startswith("-o"):
            invocation.output = value_of(word, "-o")
        elif word.startswith("-x"):
            language = None if (named := value_of(word, "-x")) == "none" else named
        elif word.startswith("-MF"):
            invocation.rule_file = value_of(word, "-MF")
        elif word.startswith(("-MT", "-MQ")):
            invocation.rule_flags += word[:3], value_of(word, word[:3])
        elif word in ("-MD", "-MMD", "-MP"):
            invocation.rule_flags.append(word)
        elif word.startswith(("-Wp,-MD,", "-Wp,-MMD,")):
            _, kind, invocation.rule_file = word.split(",", 2)
            invocation.rule_flags.append(kind)
        elif flag == "-fsycl-host-compiler":
            invocation.host_compiler = attached
        elif flag == "-fsycl-host-compiler-options":
            invocation.host += read_invocation(shlex.split(attached)).host
        elif word == "-Xarch_host":
            invocation.host.append((value_of(word, word),))
        elif _DEVICE_WITH_NEXT.fullmatch(word):
            invocation.device += word, value_of(word, word)
        elif flag in OWN_WITH_VALUE or flag in _DEVICE_WITH_VALUE:
            invocation.device.append(word if equals else f"{word}={value_of(word, word)}")
        elif word in OWN_SWITCHES or _DEVICE_SWITCH.fullmatch(word) or is_our_warning(word):
            invocation.device.append(word)
        else:
            whole: tuple[str, ...] = (
                (word + value_of(word, word),) if word in _ATTACHED else (word,)
            )
            whole += (value_of(word, word),) if word in _HOST_WITH_NEXT else ()
            invocation.host.append(whole)
            invocation.device += whole
    return invocation


def is_our_warning(word: str) -> bool:
    return word.startswith("-W") and re.sub(r"^-W(no-)?(error=)?", "", word) in WARNINGS


def _with_response_files(arguments: Iterable[str], depth: int) -> Iterator[str]:
    for word in arguments:
        if not word.startswith("@") or not os.path.isfile(word[1:]):
            yield word
            continue
        if depth > _MOST_NESTED_RESPONSES:
            raise OptionError(f"the response file '{word[1:]}' names itself")
        try:
            inside = shlex.split(os.fsdecode(Path(word[1:]).read_bytes()).removeprefix("\ufeff"))
        except (OSError, ValueError) as error:
            raise OptionError(f"cannot read the response file '{word[1:]}': {error}") from None
        yield from _with_response_files(inside, depth + 1)
