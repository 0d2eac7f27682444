"""DPC++ states each bound once more, for its runtime to check a launch against."""

from __future__ import annotations

from collections.abc import Iterator

from ...core.description import Bounds
from ..dimensions import flip
from .reading import IrKernel, Mention
from .scanning import Outline, Token, unquoted

# A function's metadata has the bound's own name. These are the types of its numbers.
_METADATA = {
    "max_work_group_size": "i32",
    "max_linear_work_group_size": "i64",
    "min_work_groups_per_cu": "i32",
    "max_work_groups_per_mp": "i32",
}
# Kernel properties, from which one of DPC++'s passes would write the old maximum again.
_PROPERTIES = ("sycl-max-work-group-size", "sycl-max-linear-work-group-size")


def changed_metadata(kernel: IrKernel, wanted: Bounds) -> Iterator[tuple[Token, Token, str | None]]:
    """Each attachment that is out of date: its name, its node, and that node's new content."""
    for name, node in kernel.function.metadata:
        bound = name.text[1:]
        if bound in _METADATA and (value := wanted.get(bound)) != kernel.bounds.get(bound):
            numbers = flip(value) if isinstance(value, tuple) else [value] if value else []
            yield name, node, ", ".join(f"{_METADATA[bound]} {each}" for each in numbers) or None


def maximum_properties(outline: Outline, kernel: IrKernel) -> Iterator[Mention]:
    own = kernel.function.attributes
    groups = [
        (each.text, outline.groups[each.text].inside) for each in own if each.text in outline.groups
    ]
    for holder, tokens in [("", own), *groups]:
        for name, equals, value in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if equals.text == "=" and unquoted(name) in _PROPERTIES:
                yield Mention("maxntid", {}, holder, name.start, value.end)
