"""The `Kernel` that users hold."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Self

from .compiling.compiled import CompiledKernel
from .errors import LaunchError, OptionError
from .options import named_architecture

NO_SOURCE = "'{}' came from a pickle, which holds no source to compile again"


class Kernel(CompiledKernel):
    """One kernel of a program. Every size here is in SYCL order."""

    def for_architecture(self, arch: str) -> Self:
        """Compiled again if its source tests for the architecture; else this very kernel."""
        number = named_architecture(arch).number
        if number == named_architecture(self.arch).number:
            return self
        if not self.tests_architecture:
            from .core.tensor_cores import need_of

            if (need := need_of(self.lowered.intrinsics)).architecture > number:
                raise LaunchError(f"'{self.name}' cannot run on {arch}: it {need.reason}")
            return self
        from .launching.retargeting import for_architecture

        return for_architecture(self, arch)

    def specialize(
        self,
        local_size: int | Sequence[int] | None = None,
        constants: Mapping[str, Any] | None = None,
        policy: str | None = None,
    ) -> Self:
        """This kernel compiled for one local size, and for these values of scalar parameters.

        The result refuses to launch with any others. `policy` sets the size against the kernel's
        own bounds: "keep", "tighten" or "override"; the default is the program's.
        """
        from .launching.specialization import specialize

        return specialize(self, local_size, constants, policy)

    def variant(self, /, **settings: Any) -> Self:
        """This kernel compiled with other values of its template's parameters, or of macros.

        A value is a number, a dtype or C++ text. The result is specialized as this kernel is.
        """
        if self._recipe is None:
            raise OptionError(NO_SOURCE.format(self.name))
        general: Self = self._recipe.changed(settings).kernel_like(self)
        if not (self.local_size or self.constants):
            return general
        from .launching.specialization import specialized_as

        return specialized_as(self, general)

    def __getstate__(self) -> dict[str, Any]:
        from .pickling import kernel_record

        return kernel_record(self)

    def __setstate__(self, record: dict[str, Any]) -> None:
        from .pickling import restore_kernel

        restore_kernel(self, record)

    def __repr__(self) -> str:
        parameters = ", ".join(f"{each.type} {each.name}" for each in self.parameters)
        return f"<Kernel {self.name}({parameters})>"
