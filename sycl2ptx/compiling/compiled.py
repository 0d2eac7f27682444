"""A kernel that the front end is done with: plain data, and its PTX and cubin on demand."""

from __future__ import annotations

import copy
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ..core.description import Bounds, Description, Identity, Sizes
from ..core.lowered import LoweredKernel
from ..core.tuples import NamedTuple
from ..frontend.preprocess.inclusion.file_system import Snapshot
from ..options import Options
from ..support import faults
from . import modules, pipeline

if TYPE_CHECKING:
    from ..nvptx.ptxas import Assembly


class Origin(NamedTuple):
    """What it takes to compile a kernel again."""

    texts: Sequence[tuple[str, str]]
    disk: Snapshot
    bounds: Bounds  # those that it had then
    names: Sequence[str]  # of all the source's kernels


class CompiledKernel:
    """All that the layers beneath the public `Kernel` need of one. Sizes are in SYCL order."""

    # The recipe leads to the source and to other kernels, so it stays out of the plain data.
    __slots__ = ("__dict__", "__weakref__", "_recipe")

    tests_architecture = False  # as by the value of __SYCL_CUDA_ARCH__
    identity = Identity("")  # older pickles have none
    is_direct = False  # a `range` kernel with its direct entry, which only a queue may launch
    _origin: Origin | None = None

    def __init__(self, description: Description, lowered: LoweredKernel, options: Options) -> None:
        self.name = description.name
        self.symbol = description.symbol
        self.file = description.file
        self.line = description.line
        self.identity = description.identity
        self.kind = description.kind
        self.dimensions = description.dimensions
        self.parameters = description.parameters
        self.bounds = self.author_bounds = description.bounds
        self.origins: Mapping[str, str] = dict.fromkeys(self.bounds, "source")
        self.launch_defaults = description.launch_defaults
        self.launches = description.launches
        self.attribute_site = description.attribute_site
        # What a specialized kernel is fixed to. A constant's value is its parameter's default.
        self.local_size: Sizes | None = None
        self.constants: tuple[str, ...] = ()
        self.lowered = lowered
        self.options = options
        self.arch = options.arch
        self._recipe: Any = None  # a `launching.recipes.Recipe`
        self._ptx: dict[str, str] = {}
        self._assemblies: dict[str, Assembly] = {}

    @property
    def ptx(self) -> str:
        """The PTX of this kernel alone."""
        return self.ptx_for(self.arch)

    def for_architecture(self, arch: str) -> Self:
        """The kernel that a GPU of this architecture runs."""
        return self

    def ptx_for(self, arch: str) -> str:
        if (suited := self.for_architecture(arch)) is not self:
            return suited.ptx_for(arch)
        if arch not in self._ptx:
            compile_together([self], arch, self.options)
        return self._ptx[arch]

    def assembly(self, arch: str) -> Assembly:
        """The cubin of this kernel alone, and the registers and memory that it takes."""
        if arch not in self._assemblies:
            self._assemblies[arch] = pipeline.assemble(self.ptx_for(arch), arch, self.options)
        return self._assemblies[arch]

    def with_bounds(self, bounds: Bounds, origin: str = "option") -> Self:
        """A copy with exactly these bounds. `origin` goes into `origins` for those that change."""
        kernel = copy.copy(self)
        kernel._ptx, kernel._assemblies = {}, {}
        kernel.bounds = bounds
        kernel.origins = {
            name: self.origins[name] if value == self.bounds.get(name) else origin
            for name, value in bounds.items()
        }
        return kernel

    def __copy__(self) -> Self:
        kernel = object.__new__(type(self))
        vars(kernel).update(vars(self))
        kernel._recipe = self._recipe
        return kernel

    def __deepcopy__(self, memo: object) -> Self:
        """What it shares never changes, and the way through a pickle would lose its source."""
        return copy.copy(self)


AnyKernel = TypeVar("AnyKernel", bound=CompiledKernel)


def compile_together(kernels: Iterable[CompiledKernel], arch: str, options: Options) -> None:
    """Gives each its PTX, sooner than asking them in turn would."""
    if lacking := [each for each in kernels if arch not in each._ptx]:
        with reporting_faults(lacking, options):
            made = modules.ptx_of_each([(k.lowered, k.bounds) for k in lacking], arch, options)
        for kernel, ptx in zip(lacking, made, strict=True):
            kernel._ptx[arch] = ptx


def reporting_faults(
    kernels: Collection[CompiledKernel], options: Options
) -> AbstractContextManager[None]:
    names = (each.name for each in kernels)
    return faults.as_internal_errors(lambda: recipe(["FILE"], options) + ".cubin", names)


def recipe(files: Iterable[str], options: Options) -> str:
    """The call that would show a fault of ours again."""
    default = vars(Options())
    chosen = {name: getattr(options, name) for name in default}
    keywords = [f"{name}={value!r}" for name, value in chosen.items() if value != default[name]]
    return f"sycl2ptx.compile_file({', '.join([*map(repr, files), *keywords])})"
