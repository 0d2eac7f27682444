"""The kernels of a module and their bounds, as LLVM understands them.

A bound may stand on the function, in its attribute groups and in `!nvvm.annotations`. LLVM reads
them in this order and the last word holds, for each axis by itself.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...core.description import Bounds
from ...core.tuples import NamedTuple
from ..dimensions import AXES, unflip
from .scanning import Function, IrError, Listing, Outline, Token, operands, unquoted

PER_AXIS = ("maxntid", "reqntid")
_COUNTS = ("minctasm", "maxclusterrank", "maxnreg")
_ATTRIBUTES = {f"nvvm.{key}": key for key in (*PER_AXIS, *_COUNTS)}
_ANNOTATIONS = {
    **{key + axis: (key, index) for key in PER_AXIS for index, axis in enumerate(AXES)},
    **{key: (key, 0) for key in _COUNTS},
    "cluster_max_blocks": ("maxclusterrank", 0),
}


class Mention(NamedTuple):
    """One attribute, or one pair of an annotation node."""

    key: str  # without the axis
    values: dict[int, int]  # by axis; a count is on the first
    holder: str  # "!N", "#N", or "" for the function itself
    start: int
    end: int


@dataclass
class IrKernel:
    function: Function
    mentions: list[Mention] = field(default_factory=list)
    operand: str = ""  # how annotation nodes name it, if any does

    @property
    def values(self) -> dict[str, tuple[int, ...]]:
        """By key, in CUDA order. A 0 is no bound."""
        axes: dict[str, dict[int, int]] = {}
        for mention in self.mentions:
            earlier = axes.get(mention.key, {}) if mention.holder.startswith("!") else {}
            axes[mention.key] = earlier | mention.values
        return {
            key: tuple(given.get(axis, 1) for axis in range(max(given) + 1))
            for key, given in axes.items()
            if all(given.values())
        }

    @property
    def bounds(self) -> Bounds:
        values = self.values
        maximum, required = values.get("maxntid", ()), values.get("reqntid")
        counts = {key: values[key][0] for key in _COUNTS if key in values}
        return Bounds(
            max_work_group_size=unflip(maximum) if len(maximum) > 1 else None,
            # `__launch_bounds__(n)` allows n threads in any shape.
            max_linear_work_group_size=maximum[0] if len(maximum) == 1 else None,
            reqd_work_group_size=unflip(required) if required else None,
            min_work_groups_per_cu=counts.get("minctasm"),
            max_work_groups_per_mp=counts.get("maxclusterrank"),
            max_registers=counts.get("maxnreg"),
        )


def read_kernels(outline: Outline) -> dict[str, IrKernel]:
    """By symbol, in the order of their definitions."""
    functions = {name: IrKernel(function) for name, function in outline.functions.items()}
    kernels = {name for name, each in outline.functions.items() if each.has_kernel_convention}
    for each in functions.values():
        each.mentions += _attributes(each.function.attributes, "")
        for token in each.function.attributes:
            if token.text in outline.groups:
                each.mentions += _attributes(outline.groups[token.text].inside, token.text)
    for reference, node in _annotation_nodes(outline).items():
        subject, *rest = operands(node.inside) or [[]]
        name = next((unquoted(token) for token in subject if token.text.startswith("@")), None)
        if name not in functions or not rest:
            continue
        each = functions[name]
        each.operand = each.operand or outline.text[subject[0].start : subject[-1].end]
        if len(rest) % 2:
            raise IrError("an annotation holds a function, then keys with values", node.start)
        for key_tokens, value in zip(rest[::2], rest[1::2], strict=True):
            key = unquoted(key_tokens[-1])
            if key == "kernel" and _integer(key, value[-1].text, value[-1]):
                kernels.add(name)
            elif key in _ANNOTATIONS:
                bound, axis = _ANNOTATIONS[key]
                values = {axis: _integer(key, value[-1].text, value[-1])}
                span = key_tokens[0].start, value[-1].end
                each.mentions.append(Mention(bound, values, reference, *span))
    return {name: each for name, each in functions.items() if name in kernels}


def _annotation_nodes(outline: Outline) -> dict[str, Listing]:
    listed = (token for each in outline.annotation_lists for token in each.inside)
    return {token.text: outline.node(token) for token in listed if token.text != ","}


def _attributes(tokens: list[Token], holder: str) -> Iterator[Mention]:
    for name, equals, value in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if equals.text == "=" and (key := _ATTRIBUTES.get(unquoted(name))):
            words = unquoted(value).split(",", len(AXES) - 1 if key in PER_AXIS else 0)
            values = dict(enumerate(_integer(unquoted(name), word, value) for word in words))
            yield Mention(key, values, holder, name.start, value.end)


def _integer(key: str, text: str, place: Token) -> int:
    if text in ("true", "false"):
        return int(text == "true")
    if not re.fullmatch(r" *[0-9]{1,10} *", text) or int(text) >= 2**32:
        raise IrError(f"'{key}' takes an integer from 0 to 2^32 - 1, not '{text}'", place.start)
    return int(text)
