"""Sorts the flags of a command by `foreign`'s lists, and respells them as ours.

The command line and a build's commands are read alike. They differ only in what they then do with
the flags that are not about kernels.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import islice
from typing import Literal

from ...core.diagnostics import WARNINGS
from ...core.tuples import NamedTuple
from ...errors import OptionError
from ...frontend.dialects import STANDARDS
from . import foreign

_NVIDIA_TARGET = r"nvptx64(-nvidia(-cuda)?)?|nvidia_gpu_(?P<arch>\w+)"
_YEARS = {"1z": "17", "2a": "20", "2b": "23", "2c": "26"}
_OWN_FLAGS_WITH_VALUE = ("-o", "-x", "-MF", "-MT", "--kernel", "--bounds-for", "--ignore-flag")
# A word that was pasted from a page: with an odd blank before or inside a flag, or an odd dash.
_ODD_BLANK = "[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]"
_PASTED = f"{_ODD_BLANK}(?=-)|^{_ODD_BLANK}|^[\u2010-\u2015\u2212](?=[-a-zA-Z])"


class Flag(NamedTuple):
    """One flag with its value, as it was written and as we spell it."""

    kind: Literal["language", "code", "run", "refused", "unknown"]
    written: str
    respelled: tuple[str, ...] = ()  # the words that mean the same to our parser
    reason: str = ""  # why it is refused

    @property
    def refusal(self) -> str:
        return f"the flag {self.written!r} is not supported: {self.reason}"


def _by_flag(table: Mapping[str, str]) -> dict[str, str]:
    return {flag: meaning for flags, meaning in table.items() for flag in flags.split()}


_PLAIN: dict[str, tuple[Literal["language", "code", "run"], str]] = {
    **{flag: ("language", spelling) for flag, spelling in _by_flag(foreign.OF_LANGUAGE).items()},
    **{flag: ("code", spelling) for flag, spelling in _by_flag(foreign.OF_CODE).items()},
    **{flag: ("run", spelling) for flag, spelling in _by_flag(foreign.OF_THE_RUN).items()},
}
_WITH_PATH, _WITH_MACRO = _by_flag(foreign.WITH_PATH), _by_flag(foreign.WITH_MACRO)


def read_flags(words: Iterable[str], folder: str = "") -> list[Flag]:
    """Paths are relative to `folder`. Raises `OptionError` for a flag that lacks its value."""
    flags = list(_read(words, folder))
    if all(flag.kind != "refused" for flag in flags):
        return flags
    # What a later flag takes back need not be refused, as in `-std=c++11 -std=c++17`.
    last = {_subject(flag.written): flag for flag in flags}
    return [
        each for each in flags if each.kind != "refused" or last[_subject(each.written)] is each
    ]


def _subject(flag: str) -> str:
    return re.sub(r"(?<=^-f)(no-)?(un)?|(?<=^-m)\d+$|=.*", "", flag) if flag.isascii() else flag


def _read(words: Iterable[str], folder: str) -> Iterator[Flag]:
    remaining = _Words(words)
    for word in remaining:
        if not word.isascii() and (refusal := _pasted(word, folder)):
            yield refusal
        elif word in _PLAIN:
            kind, spelling = _PLAIN[word]
            yield Flag(kind, word, tuple((spelling or word).split()))
        elif not word.startswith("-"):
            yield Flag("unknown", word, (word,))
        else:
            yield from _with_value(word, remaining, folder) or [_without_value(word)]


class _Words(Iterator[str]):
    """Sees through the flags that only hand a word to the compiler or the preprocessor."""

    def __init__(self, words: Iterable[str]) -> None:
        self._stack = list(words)[::-1]

    def __next__(self) -> str:
        while self._stack:
            word = self._stack.pop()
            if word.startswith("-Wp,"):
                self._stack += reversed(re.sub(",-MM?D,[^,]*", "", word).split(",")[1:])
            elif word not in ("-Xclang", "-Xpreprocessor", "-Xarch_device"):
                return word
        raise StopIteration

    def peek(self) -> str:
        return self._stack[-1] if self._stack else ""

    def value_of(self, word: str) -> str:
        """What follows the `=`, or else the next word."""
        flag, equals, value = word.partition("=")
        if not (value := value if equals else next(self, "")):
            raise OptionError(f"{flag} needs a value")
        return value


def _pasted(word: str, folder: str) -> Flag | None:
    odd = re.search(_PASTED, word)
    if not odd and word.startswith("-") and '"' not in word:  # a string or a path may have one
        is_path = os.path.exists(os.path.join(folder, re.sub(r"^-(I|[-a-z]+=?)", "", word)))
        odd = None if is_path else re.search(_ODD_BLANK, word)
    if not odd:
        return None
    from ...frontend.preprocess.strays import describe

    return Flag("refused", word, reason=f"it holds a {describe(odd[0])}")


def _with_value(word: str, remaining: _Words, folder: str) -> list[Flag]:
    """Reads a flag that takes a value. Gives nothing if `word` is not such a flag."""
    flag, _, attached = word.partition("=")
    if word in _OWN_FLAGS_WITH_VALUE:
        return [Flag("run", word, (word, *islice(remaining, 1)))]
    if flag in foreign.WITH_OTHER_VALUE:
        if not attached or flag.startswith("-X"):  # there the `=` names a target
            next(remaining, "")
        return [Flag("code", word)]
    if flag in ("-Xcompiler", "--compiler-options"):
        handed_on = read_flags(re.split("[ ,]+(?=-)| +", remaining.value_of(word)), folder)
        return [each for each in handed_on if _concerns_all(each)] or [Flag("code", word)]
    if flag in ("-Xsycl-target-backend", "-Xsycl-target-frontend"):
        handed_on = read_flags(remaining.value_of(flag).split(), folder)
        is_for_nvidia = not attached or re.fullmatch(_NVIDIA_TARGET, attached)
        return [*handed_on, Flag("code", word)] if is_for_nvidia else [Flag("code", word)]
    if flag in foreign.WITH_ARCHITECTURE:
        return [_architectures(flag, remaining.value_of(word))]
    if flag == "-fsycl-targets":
        return [_targets(remaining.value_of(word))]
    if flag in foreign.WITH_PTXAS_OPTIONS:
        options = remaining.value_of(word).replace(",", " ").split()
        return [Flag("code", word, tuple(f"-Xptxas={option}" for option in options))]
    if flag in ("-maxrregcount", "--maxrregcount"):
        if not (count := remaining.value_of(word)).isdecimal():
            raise OptionError(f"{flag} needs a number of registers, not '{count}'")
        return [Flag("code", word, (f"-Xptxas=--maxrregcount={count}",))]
    if flag in ("-std", "--std"):
        return [_standard(remaining.value_of(word))]
    if word in ("-fp-model", "-fmad", "--fmad", "-ftz", "--ftz") and remaining.peek().isalnum():
        return read_flags([f"{word}={next(remaining)}"])
    if word == "-target":
        return [_without_value(f"{word}={remaining.value_of(word)}")]
    if word in ("-O", "--optimize"):
        return [Flag("code", word, ("-O", next(remaining) if remaining.peek().isdigit() else "1"))]
    return _for_preprocessor(word, remaining, folder)


def _concerns_all(flag: Flag) -> bool:
    """nvcc's host compiler preprocesses the kernels too, and lays out the types that they share."""
    return flag.kind in ("language", "refused") or (flag.kind == "unknown" and may_matter(flag))


def may_matter(unknown: Flag) -> bool:
    """Whether it is of the families in which flags change what code means."""
    return unknown.written.startswith(("-f", "-m"))


def _for_preprocessor(word: str, remaining: _Words, folder: str) -> list[Flag]:
    for flag, spelling in (_WITH_PATH | _WITH_MACRO).items():
        rest = word.removeprefix(flag)
        if rest == word or word == "-I-" or (flag.startswith("--") and rest[:1] not in ("", "=")):
            continue
        value = rest.removeprefix("=") or remaining.value_of(flag)
        if flag in _WITH_MACRO:
            return [Flag("language", word, (f"{spelling}={value}",))]
        paths = value.split(",") if flag in ("--include-path", "--system-include") else [value]
        return [
            Flag(
                "language", word, tuple(f"{spelling}={_placed(spelling, p, folder)}" for p in paths)
            )
        ]
    return []


def _placed(flag: str, path: str, folder: str) -> str:
    beside = os.path.join(folder, path)
    # A forced header that is not beside the build is on the include path.
    return path if flag in ("-include", "-imacros") and not os.path.exists(beside) else beside


def _standard(name: str) -> Flag:
    standard = name[:-2] + _YEARS.get(name[-2:], name[-2:])
    if standard not in STANDARDS:
        return Flag("refused", f"-std={name}", reason="SYCL 2020 needs C++17 or later")
    return Flag("language", f"-std={name}", (f"-std={standard}",))


def _architectures(flag: str, value: str) -> Flag:
    written = f"{flag}={value}"
    numbers = re.findall(r"sm_(\w+)", value) or re.findall(r"compute_(\w+)", value)
    if value in ("native", "all", "all-major"):
        return Flag("refused", written, reason="name each architecture, as in --arch sm_80,sm_90")
    if not numbers:  # another vendor's, which only our own command line cannot mean
        return Flag("run", written, (f"--arch={value}",))
    return Flag("code", written, tuple(f"--arch=sm_{number}" for number in numbers))


def _targets(targets: str) -> Flag:
    """A build may name other vendors' targets too; those are not ours to compile."""
    written = f"-fsycl-targets={targets}"
    nvidia = [match for each in targets.split(",") if (match := re.fullmatch(_NVIDIA_TARGET, each))]
    if not nvidia:
        return Flag("run", written, reason="it has no NVIDIA target like nvidia_gpu_sm_90")
    return Flag("code", written, tuple(f"--arch={each['arch']}" for each in nvidia if each["arch"]))


def _without_value(word: str) -> Flag:
    if word.removeprefix("-Wno-") in WARNINGS:
        return Flag("code", word, (word,))
    if _is_among(word, foreign.OF_THE_HOST):
        return Flag("language", word, (f"--host-flag={word}", *_macros_of_instruction_set(word)))
    if _is_among(word, foreign.HARMLESS):
        return Flag("code", word)
    for patterns, reason in foreign.REFUSED.items():
        if _is_among(word, patterns.split()):
            return Flag("refused", word, reason=reason)
    if _is_among(word.replace("-fno-", "-f", 1), foreign.HARMLESS):
        return Flag("code", word)
    return Flag("unknown", word, (word,))


def _macros_of_instruction_set(flag: str) -> list[str]:
    name, known = flag.removeprefix("-m"), foreign.INSTRUCTION_SETS
    if not flag.startswith("-m") or "=" in name or name in ("sse", "sse2", "sse4"):
        return []
    names = known[: known.index(name) + 1] if name in known else [name]
    return [f"-D__{re.sub('[-.]', '_', each).upper()}__" for each in names]


def _is_among(word: str, patterns: Iterable[str]) -> bool:
    """Only the few patterns that start like the word are compiled."""
    return any(
        word.startswith(pattern.partition("*")[0].partition("[")[0]) and fnmatchcase(word, pattern)
        for pattern in patterns
    )
