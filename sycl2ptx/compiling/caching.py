"""Puts the pipeline's steps behind the cache, and says what each one's result depends on.

A stale hit would be wrong code. Specialized constants are part of a lowered kernel, so they are
part of the keys from there on.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING

from ..cache import keys, results
from ..core import stamps
from ..core.diagnostics import has_errors
from ..core.lowered import BoundedCode
from ..errors import ToolError
from ..frontend.preprocess.inclusion.file_system import Probe, Snapshot
from ..frontend.source import Source
from ..nvptx.toolkit import LIBDEVICE, PTXAS, ToolkitError, locate, ptxas_path
from ..options import Options
from .translation import Translation

if TYPE_CHECKING:
    from ..nvptx.ptxas import Assembly

Translate = Callable[[Sequence[Source], Options, Snapshot | None], Translation]
ToPtx = Callable[[list[BoundedCode], str, Options], str]
Assemble = Callable[[str, str, Options], "Assembly"]


def of_translations(translate: Translate) -> Translate:
    """The headers are not known beforehand, so an entry lists what it asked of the disk."""

    @wraps(translate)
    def cached(sources: Sequence[Source], options: Options, disk: Snapshot | None) -> Translation:
        def inputs() -> object:
            folder = options.line_info and os.getcwd()  # line tables say where their files are
            texts = [(each.name, each.written) for each in sources]
            return texts, options, folder, disk, stamps.of_lark()

        key = _key(options, inputs)
        if found := results.read(key, is_current=lambda entry: keys.still_hold(entry[0])):
            return Translation(**found[1], probes=[Probe(*answer) for answer in found[0]])
        result = translate(sources, options, disk)
        if key and not has_errors(result.diagnostics):
            fields = {name: value for name, value in result._asdict().items() if name != "probes"}
            results.write(key, (keys.answers(result.probes), fields))
        return result

    return cached


def of_ptx(to_ptx: ToPtx) -> ToPtx:
    @wraps(to_ptx)
    def cached(kernels: list[BoundedCode], arch: str, options: Options) -> str:
        def inputs() -> object:
            # ptxas says which version inline PTX needs.
            tools = [path and stamps.of_file(path) for path in map(locate, (LIBDEVICE, PTXAS))]
            folder = any(each.marks_lines for each, _ in kernels) and os.getcwd()
            settings = options.optimization, options.approximates, folder
            return kernels, arch, settings, tools, stamps.of_llvmlite()

        with using_toolkit():
            if (ptx := results.read(key := _key(options, inputs))) is None:
                results.write(key, ptx := to_ptx(kernels, arch, options))
        return str(ptx)

    return cached


def of_assemblies(assemble: Assemble) -> Assemble:
    @wraps(assemble)
    def cached(ptx: str, arch: str, options: Options) -> Assembly:
        from ..nvptx.ptxas import Assembly, Usage

        flags = options.ptxas_flags
        with using_toolkit():
            key = _key(options, lambda: (ptx, arch, flags, stamps.of_file(ptxas_path())))
            key = None if keys.names_a_file(flags) else key
            if found := results.read(key):
                cubin, entries, warnings = found
                return Assembly(cubin, {name: Usage(*usage) for name, usage in entries}, warnings)
            result = assemble(ptx, arch, options)
        entries = [(name, tuple(usage)) for name, usage in result.entries.items()]
        results.write(key, (result.cubin, entries, result.warnings))
        return result

    return cached


@contextmanager
def using_toolkit() -> Iterator[None]:
    try:
        yield
    except ToolkitError as error:
        raise ToolError(str(error)) from error


def _key(options: Options, inputs: Callable[[], object]) -> str | None:
    return keys.key_of(inputs) if options.cache else None
