"""How a kernel came from its source, and the kernels that other macros and arguments would give."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from ..compiling.compiled import AnyKernel, CompiledKernel
from ..core.description import LaunchingTemplate
from ..errors import OptionError
from .sources import Sources, Spelled
from .spelling import spelled


def stem_of(name: str) -> str:
    """A kernel's name without template arguments: `scale_2` for `scale<float>_2`."""
    return re.sub(r"<.*>", "", name)


@dataclass(frozen=True)
class Recipe(Generic[AnyKernel]):
    """The source, and the macros and template arguments that it was compiled with."""

    sources: Sources[AnyKernel]
    template: LaunchingTemplate | None = None
    arguments: Spelled = field(default_factory=dict)  # of the template; a default may be left out
    macros: Spelled = field(default_factory=dict)  # beyond the program's own
    is_requested: bool = False  # the file itself need not have this instance

    def changed(self, settings: Mapping[str, Any]) -> Recipe[AnyKernel]:
        """A name that is not one of the template's parameters is a macro."""
        parameters = [each.name for each in self.template.parameters] if self.template else []
        arguments, macros = dict(self.arguments), dict(self.macros)
        for name, value in settings.items():
            if name not in parameters:
                self.sources.require_mention(name, parameters)
            (arguments if name in parameters else macros)[name] = spelled(name, value)
        is_requested = self.is_requested or not settings.keys().isdisjoint(parameters)
        return replace(self, arguments=arguments, macros=macros, is_requested=is_requested)

    def own_kernels(self, stem: str) -> list[AnyKernel]:
        """Those of this stem that the file launches, given the macros."""
        kernels, templates = self.sources.with_macros(stem, self.macros)
        self.attach(kernels, templates)
        return [each for name, each in kernels.items() if stem_of(name) == stem]

    def requested_kernel(self, stem: str) -> AnyKernel:
        assert self.template is not None
        kernels = self.sources.instance(self.template, self.arguments, self.macros)
        found = [each for name, each in kernels.items() if stem_of(name) == stem]
        # A name tag or a functor may give the template's only kernel another name.
        if not found and stem.rpartition("::")[2] == self.template.name.rpartition("::")[2]:
            found = list(kernels.values())
        if len(found) != 1:
            raise OptionError(
                f"'{stem}' is not one kernel of this instance of '{self.template.name}', which "
                f"has {', '.join(kernels) or 'none'}"
            )
        found[0]._recipe = replace(self, is_requested=True)
        return found[0]

    def kernel_like(self, kernel: AnyKernel) -> AnyKernel:
        stem = stem_of(kernel.name)
        if self.is_requested:
            return self.requested_kernel(stem)
        found = self.own_kernels(stem)
        # The file may pass a macro to the template, and so change the kernel's name.
        alike = [each for each in found if each.name == kernel.name]
        alike = alike or [each for each in found if _types(each) == _types(kernel)]
        if len(alike) != 1:
            names = ", ".join(each.name for each in found) or "none"
            raise OptionError(f"with these macros there is no '{kernel.name}'; there is {names}")
        return alike[0]

    def attach(
        self, kernels: Mapping[str, AnyKernel], templates: Iterable[LaunchingTemplate]
    ) -> None:
        """Gives each of the file's own kernels its recipe."""
        plain = Recipe(self.sources, macros=self.macros)
        recipes = {}
        for template in templates:
            names = [each.name for each in template.parameters]
            for kernel, values in template.instances.items():
                arguments = {n: value for n, value in zip(names, values, strict=False) if n}
                recipes[kernel] = replace(plain, template=template, arguments=arguments)
        for name, each in kernels.items():
            each._recipe = recipes.get(name, plain)


def _types(kernel: CompiledKernel) -> list[tuple[str, str]]:
    return [(each.name, each.layout.type) for each in kernel.parameters]
