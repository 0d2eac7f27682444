"""Lets the command run LLVM on another core, while the front end is still at work.

That process first loads LLVM, which is a fifth of a short run. It then compiles each kernel as soon
as the front end has lowered it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ..cache import records
from ..core.description import Bounds
from ..core.lowered import BoundedCode, LoweredKernel, nameless_code
from ..nvptx.processes import ChildError, may_fork
from ..options import Options

if TYPE_CHECKING:
    from .assistant import Assistant, Ticket

ToPtx = Callable[[list[BoundedCode], str, Options], str]

_EMPTY_KERNEL = "define ptx_kernel void @warm_up() {\n  ret void\n}\n"


class _Process:
    def __init__(self, to_ptx: ToPtx, options: Options) -> None:
        from .assistant import Assistant

        def work(job: records.Table) -> str:
            return to_ptx([records.from_table(job)], options.arch, options)

        self.options = options
        self.assistant: Assistant[records.Table] = Assistant(_warm_up, work)
        self._posted: dict[str, tuple[BoundedCode, Ticket]] = {}  # by symbol
        self._codes: set[Hashable] = set()

    def ticket_for(self, kernel: BoundedCode) -> Ticket:
        symbol = kernel[0].symbol
        if symbol not in self._posted or self._posted[symbol][0] != kernel:
            self._posted[symbol] = kernel, self.assistant.post(records.to_table(kernel))
        return self._posted[symbol][1]

    def foresee(self, kernel: BoundedCode) -> None:
        if (code := nameless_code(*kernel)) not in self._codes:
            self._codes.add(code)
            self.ticket_for(kernel)


_is_wanted = False
_process: _Process | None = None


@contextmanager
def loading_early() -> Iterator[None]:
    """For a command that will compile one module to PTX."""
    global _is_wanted
    _is_wanted = True
    try:
        yield
    finally:
        _is_wanted = False
        _dismiss()


def start_early(to_ptx: ToPtx, options: Options) -> None:
    global _process
    if _is_wanted and not _process and may_fork():
        with suppress(OSError):
            _process = _Process(to_ptx, options)


def foresee(kernel: LoweredKernel, bounds: Bounds) -> None:
    """Not if the options may yet change its bounds, or if line tables make its file one module."""
    if _process and not _process.options.gives_bounds and not kernel.marks_lines:
        with suppress(OSError):  # whoever asks for the PTX will find out
            _process.foresee((kernel, bounds))


def ptx_of_each(kernels: list[BoundedCode], arch: str, options: Options) -> list[str] | None:
    """None leaves them to the caller, who will also meet any exception with its traceback."""
    if _process and (arch, options) == (_process.options.arch, _process.options):
        try:
            return _process.assistant.results([*map(_process.ticket_for, kernels)])
        except OSError:
            _dismiss()
        except ChildError as error:
            _dismiss()
            if error.status < 0:
                raise RuntimeError(f"LLVM was ended by signal {-error.status}") from None
    return None


def _dismiss() -> None:
    global _process
    if _process:
        _process.assistant.end()
    _process = None


def _warm_up() -> None:
    from ..frontend.syntax import tables

    tables.load()  # on a machine's first run, this core derives them
    from ..lowering.targets.gpu import module  # noqa: F401
    from ..nvptx import compiler

    compiler.compile_to_ptx(_EMPTY_KERNEL, "sm_90")
