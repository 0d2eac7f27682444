"""The compiler's three stages, each behind the cache. A stale hit would be wrong code.

Bounds and constants are part of the IR, so they are part of the keys from there on. Only a stage
that has to run is imported.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from .. import llvm_process
from ..errors import ToolError
from ..frontend.preprocess.file_system import Probe, Snapshot
from ..nvptx.toolkit import PTXAS, ToolkitError, libdevice_path, locate, ptxas_path
from ..translation import Translation
from . import keys, records, stamps
from .store import MEMORY_BYTES, Disk, Memory

if TYPE_CHECKING:
    from ..frontend.source import Source
    from ..nvptx.ptxas import Assembly
    from ..options import Options

_memory, _disk = Memory(MEMORY_BYTES), Disk()


def cached_translation(
    source: Source, options: Options, linked: Sequence[Source] = (), disk: Snapshot | None = None
) -> Translation:
    """The headers are not known beforehand, so an entry lists what it asked of the disk."""

    sources = [(each.name, each.written) for each in (source, *linked)]

    def inputs() -> object:
        folder = options.line_info and os.getcwd()  # line tables say where their files are
        return sources, options, folder, disk, stamps.lark_stamps()

    key = _key(options, inputs)
    if found := _read(key, is_current=lambda entry: keys.still_hold(entry[0])):
        probes = [Probe(*answer) for answer in found[0]]
        return Translation(**found[1], probes=probes)
    llvm_process.start_if_wanted()
    from .. import driver

    result = driver.translate(source, options, linked, disk=disk)
    if key and not any(each.severity == "error" for each in result.diagnostics):
        fields = {name: v for name, v in result._asdict().items() if name != "probes"}
        _write(key, (keys.answers(result.probes), fields))
    return result


def cached_ptx(ir: str, arch: str, options: Options) -> str:
    def inputs() -> object:
        libdevice = "@__nv_" in ir and stamps.file_stamp(libdevice_path())
        ptxas = " asm " in ir and locate(PTXAS)  # it says which version inline PTX needs
        tools = stamps.llvm_stamps(), libdevice, ptxas
        return ir, arch, options.optimization, options.approximates, options.line_info, tools

    with using_toolkit():
        if (ptx := _read(key := _key(options, inputs))) is None:
            ptx = llvm_process.compile_to_ptx(ir, arch, options.optimization, options.approximates)
            _write(key, ptx)
    return str(ptx)


def cached_assembly(ptx: str, arch: str, options: Options) -> Assembly:
    from ..nvptx.ptxas import Assembly, Usage, assemble

    flags = (*["-lineinfo"] * options.line_info, *options.ptxas_options)
    with using_toolkit():
        key = _key(options, lambda: (ptx, arch, flags, stamps.file_stamp(ptxas_path())))
        if keys.names_a_file(flags):
            key = None
        if found := _read(key):
            cubin, entries, warnings = found
            return Assembly(cubin, {name: Usage(*usage) for name, usage in entries}, warnings)
        result = assemble(ptx, arch, flags)
    entries = [(name, tuple(usage)) for name, usage in result.entries.items()]
    _write(key, (result.cubin, entries, result.warnings))
    return result


@contextmanager
def using_toolkit() -> Iterator[None]:
    try:
        yield
    except ToolkitError as error:
        raise ToolError(str(error)) from error


def _key(options: Options, inputs: Callable[[], object]) -> str | None:
    return keys.key_of(inputs) if options.cache else None


def _read(key: str | None, is_current: Callable[[Any], bool] = bool) -> Any:
    if key is None:
        return None
    for store in (_memory, _disk):
        with suppress(OSError, ValueError):
            if (data := store.read(key)) and is_current(entry := records.decode(data)):
                _memory.write(key, data)
                return entry
    return None


def _write(key: str | None, entry: object) -> None:
    if key is None:
        return
    _memory.write(key, data := records.encode(entry))
    if keys.is_compiler_unchanged():
        _disk.write(key, data)
