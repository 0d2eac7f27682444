"""The `KernelTemplate` that users hold. runtime/instances.py chooses its instance for a launch."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from .errors import OptionError
from .kernel import NO_SOURCE, Kernel
from .launching.recipes import Recipe, stem_of
from .launching.sources import Sources

_MAX_VARIANTS = 128


class KernelTemplate:
    """The kernels of a function template. A launch takes the one that suits its arrays' dtypes."""

    def __init__(
        self, name: str, instances: Sequence[Kernel], recipe: Recipe[Kernel] | None
    ) -> None:
        self.name = name
        self.instances = tuple(instances)  # those that the source itself asks for
        self._recipe = recipe
        self._variants: dict[Hashable, KernelTemplate] = {}
        self._chosen: dict[Hashable, Kernel] = {}  # by the arguments' dtypes

    def variant(self, /, **settings: Any) -> KernelTemplate:
        """This template with some of its arguments, or macros, fixed to these values."""
        if self._recipe is None:
            raise OptionError(NO_SOURCE.format(self.name))
        recipe = self._recipe.changed(settings)
        key = frozenset(recipe.arguments.items()), frozenset(recipe.macros.items())
        if found := self._variants.get(key):
            return found
        instances: Sequence[Kernel] = self.instances
        if instances and recipe.macros != self._recipe.macros:
            instances = recipe.own_kernels(self.name)
        agreeing = [
            each
            for each in instances
            if each._recipe and recipe.arguments.items() <= each._recipe.arguments.items()
        ]
        if len(self._variants) >= _MAX_VARIANTS:
            self._variants.clear()
        return self._variants.setdefault(key, KernelTemplate(self.name, agreeing, recipe))

    def instance(self, /, **settings: Any) -> Kernel:
        """The kernel for these template arguments and macros. Other arguments take defaults."""
        if self._recipe is None:
            raise OptionError(NO_SOURCE.format(self.name))
        if self._recipe.template is None:
            raise OptionError(
                f"only a function template outside a class, with no pack and no overload, can be "
                f"instantiated here; compile '{self.name}' with instantiate="
            )
        return self._recipe.changed(settings).requested_kernel(self.name)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_variants": {}, "_chosen": {}}

    def __repr__(self) -> str:
        template = self._recipe and self._recipe.template
        if not self._recipe or not template:
            return f"<KernelTemplate {self.name}>"
        fixed = self._recipe.arguments
        names = (each.name for each in template.parameters if each.name)
        listed = ", ".join(f"{name}={fixed[name]}" if name in fixed else name for name in names)
        return f"<KernelTemplate {self.name}<{listed}>>"


def find_template(
    name: str, kernels: Mapping[str, Kernel], sources: Sources[Kernel] | None
) -> KernelTemplate | None:
    """`name` is that of its kernels without their arguments, or else that of its function."""
    instances = [each for each in kernels.values() if stem_of(each.name) == name]
    if sources is None:
        return KernelTemplate(name, instances, None) if instances else None
    if instances:
        found = [
            t for t in sources.templates if any(each.name in t.instances for each in instances)
        ]
        template = found[0] if len(found) == 1 else None
        return KernelTemplate(name, instances, Recipe(sources, template))
    # `scale_2` is the second launch in `scale`.
    for function in (name, re.sub(r"_\d+$", "", name)):
        found = [t for t in sources.templates if f"::{t.name}".endswith(f"::{function}")]
        found = [t for t in found if t.name == function] or found
        if len(found) == 1:
            if function == name:
                instances = [kernels[each] for each in found[0].instances if each in kernels]
            if len({stem_of(each.name) for each in instances}) > 1:
                return None
            stem = stem_of(instances[0].name) if instances else name
            return KernelTemplate(stem, instances, Recipe(sources, found[0]))
    return None
