"""Everything besides the source that shapes a compilation."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, ClassVar

from .bound_values import GIVEN_BOUNDS, checked_bound, checked_policy
from .core.diagnostics import NOT_THE_SOURCES_FAULT, WARNINGS, proposal
from .core.lazy import cached_property
from .errors import OptionError
from .frontend.dialects import FAST_MATH, STANDARDS
from .nvptx.architectures import Architecture, architecture

if TYPE_CHECKING:
    from .bounds_file import Table
    from .original_file import OriginalKernel

_DEFINITION = re.compile(r"[^\W\d]\w*(\([\w\s,.]*\))?(=[^\r\n]*)?")


@dataclass(frozen=True)
class Options:
    """Lists may be given as any sequence or as one item; they are kept as tuples of strings."""

    # False where several modules share these options: a glob then needs a match in only one.
    checks_globs: ClassVar[bool] = True
    wants_only_requested: ClassVar[bool] = False

    arch: str = "sm_90"
    defines: Mapping[str, object] | Sequence[str] = ()  # {"N": 4}, or as for -D: ["N=4"]
    undefines: Sequence[str] = ()
    include_dirs: Sequence[str] = ()
    includes: Sequence[str] = ()
    optimization: int = 3
    fast_math: bool = False
    contract: bool = True
    kernels: Sequence[str] = ()
    instantiate: Sequence[str] = ()
    keep_going: bool = False
    warnings: Sequence[str] = ()
    disabled_warnings: Sequence[str] = ()
    warnings_are_errors: bool = False
    ptxas_options: Sequence[str] = ()
    max_work_group_size: Sequence[int] | None = None
    max_linear_work_group_size: int | None = None
    min_work_groups_per_cu: int | None = None
    max_work_groups_per_mp: int | None = None
    max_registers: int | None = None
    bounds_for: Sequence[str] = ()
    bounds_file: str | None = None
    policy: str = "tighten"
    infer_bounds: bool = False
    cache: bool = True
    line_info: bool = False
    standard: str = "c++20"
    quote_dirs: Sequence[str] = ()
    system_dirs: Sequence[str] = ()
    after_dirs: Sequence[str] = ()
    macro_includes: Sequence[str] = ()
    relaxed_math: Sequence[str] = ()  # parts of `fast_math`
    overflow_wraps: bool = False
    error_warnings: Sequence[str] = ()
    host_flags: Sequence[str] = ()  # those that give the host's compiler macros which we lack
    bounds_from: Sequence[str] = ()

    def __post_init__(self) -> None:
        if isinstance(self.defines, Mapping):
            object.__setattr__(
                self, "defines", [_definition(*each) for each in self.defines.items()]
            )
        for field in fields(self):
            if checked := _CHECK_OF_TYPE.get(str(field.type).rpartition(" | ")[2]):
                object.__setattr__(self, field.name, checked(field.name, getattr(self, field.name)))
        named_architecture(self.arch)
        if self.optimization not in range(4):
            raise OptionError(f"the optimization level is 0 to 3, not {self.optimization!r}")
        for macro in (*self.defines, *self.undefines):
            if not _DEFINITION.fullmatch(macro):
                raise OptionError(f"{macro!r} is not of the form NAME or NAME=VALUE")
        for warning in (*self.warnings, *self.disabled_warnings, *self.error_warnings):
            if warning not in WARNINGS:
                raise OptionError(f"there is no warning '{warning}'{proposal(warning, WARNINGS)}")
        if self.standard not in STANDARDS:
            raise OptionError(f"the standard is {', '.join(STANDARDS)}, not '{self.standard}'")
        for part in (part for part in self.relaxed_math if part not in FAST_MATH):
            raise OptionError(f"'relaxed_math' takes {', '.join(FAST_MATH)}, not '{part}'")
        self._check_bounds()

    @property
    def math_liberties(self) -> Sequence[str]:
        return FAST_MATH if self.fast_math else self.relaxed_math

    @property
    def approximates(self) -> bool:
        """Whether math functions, division and square roots take their fast forms."""
        return "approximate" in self.math_liberties

    @property
    def ptxas_flags(self) -> tuple[str, ...]:
        return (*["-lineinfo"] * self.line_info, *self.ptxas_options)

    @property
    def is_quiet(self) -> bool:
        return set(self.disabled_warnings) == set(WARNINGS)

    @property
    def fatal_warnings(self) -> list[str]:
        ordinary = [name for name in WARNINGS if name not in NOT_THE_SOURCES_FAULT]
        return [*self.error_warnings, *ordinary * self.warnings_are_errors]

    def changed(self, **values: Any) -> Options:
        """A copy that does not read the bounds file again."""
        other = replace(self, **values)
        self.share_files_with(other)
        return other

    def _check_bounds(self) -> None:
        for name in GIVEN_BOUNDS:
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, checked_bound(name, value))
        checked_policy(self.policy)
        if not all(self.bounds_from):
            raise OptionError("--bounds-from needs a file name")
        if self.bounds_for and all(getattr(self, name) is None for name in GIVEN_BOUNDS):
            raise OptionError("--bounds-for needs a bound to give, such as --max-work-group-size")
        if self.bounds_file is not None:
            if not isinstance(self.bounds_file, str | os.PathLike) or not self.bounds_file:
                raise OptionError(f"a bounds file is named by a path, not {self.bounds_file!r}")
            object.__setattr__(self, "bounds_file", os.fsdecode(self.bounds_file))

    @cached_property
    def bounds_tables(self) -> tuple[Table, ...]:
        """Read once, because the file may be a pipe. Raises `CompileError`."""
        if self.bounds_file is None:
            return ()
        from .bounds_file import read_tables

        return read_tables(self.bounds_file)

    @cached_property
    def original_kernels(self) -> tuple[OriginalKernel, ...]:
        """Those of `bounds_from`, also read once."""
        if not self.bounds_from:
            return ()
        from .original_file import read_original

        paths = dict.fromkeys(self.bounds_from)
        return tuple(kernel for path in paths for kernel in read_original(path))

    @property
    def files_of_bounds(self) -> list[str]:
        return [*filter(None, [self.bounds_file]), *self.bounds_from]

    @property
    def gives_bounds(self) -> bool:
        """Whether a kernel's bounds may come out other than its source has them."""
        return self.may_infer or any(getattr(self, name) is not None for name in GIVEN_BOUNDS)

    @property
    def may_infer(self) -> bool:
        """Whether all local sizes are wanted. It reads no file, since it shapes a cached result."""
        return self.infer_bounds or bool(self.files_of_bounds)

    def share_files_with(self, other: Options) -> None:
        """Spares `other`, which names the same files of bounds, reading them again."""
        vars(other).update(bounds_tables=self.bounds_tables, original_kernels=self.original_kernels)


class SharedOptions(Options):
    checks_globs = False  # whoever compiles the modules does it, for all together


class InstanceOptions(SharedOptions):
    wants_only_requested = True  # the kernels of `instantiate`, and none of the file's own


def named_architecture(name: str) -> Architecture:
    try:
        return architecture(name)
    except ValueError as error:
        raise OptionError(str(error)) from None


def options_from(keywords: Mapping[str, Any]) -> Options:
    known = [field.name for field in fields(Options)]
    for name in keywords:
        if name not in known:
            raise OptionError(f"unknown option '{name}'{proposal(name, known)}")
    return Options(**keywords)


def _definition(name: object, value: object) -> str:
    if not isinstance(name, str) or isinstance(value, bytes | Mapping | Set | list | tuple):
        raise OptionError(f"'defines' takes names with texts or numbers, not {name!r}: {value!r}")
    return name if value is None else f"{name}={int(value) if isinstance(value, bool) else value}"


def _strings(name: str, given: Any) -> tuple[str, ...]:
    items = [given] if isinstance(given, str | os.PathLike) else () if given is None else given
    try:
        strings = tuple(os.fsdecode(each) for each in items)
    except TypeError:
        raise OptionError(f"'{name}' takes strings, not {given!r}") from None
    if any("\0" in each for each in strings):
        raise OptionError(f"'{name}' takes no null character")
    return strings


def _string(name: str, given: object) -> str:
    if not isinstance(given, str):
        raise OptionError(f"'{name}' takes a string, not {given!r}")
    return given


def _is_array(given: object) -> bool:
    return bool(getattr(given, "shape", ()))


def _switch(name: str, given: Any) -> bool:
    if not hasattr(given, "__float__") or _is_array(given) or given not in (0, 1):
        raise OptionError(f"'{name}' takes True or False, not {given!r}")
    return bool(given)


def _integer(name: str, given: Any) -> int:
    if isinstance(given, bool) or not hasattr(given, "__index__") or _is_array(given):
        raise OptionError(f"'{name}' takes an integer, not {given!r}")
    return operator.index(given)


# By a field's annotation, so that no new option goes unchecked. The bounds have their own checks.
_CHECK_OF_TYPE: dict[str, Callable[[str, Any], object]] = {
    "Sequence[str]": _strings,
    "str": _string,
    "bool": _switch,
    "int": _integer,
}
