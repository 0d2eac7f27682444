"""Replaces kernels' bounds in the text of a module, and changes no other character."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from ...core.description import Bounds
from ..annotations import annotations
from ..dimensions import AXES
from . import dpcpp
from .reading import PER_AXIS, IrKernel, Mention
from .scanning import Listing, Outline, Token, operands

Values = dict[str, tuple[int, ...]]
Edit = tuple[int, int, str]  # from, to, and what stands there instead

_REST_OF_LINE = re.compile(r"[ \t]*(\r?\n)?")


def with_bounds(
    outline: Outline, kernels: Mapping[str, IrKernel], bounds: Mapping[str, Bounds]
) -> str:
    """The text in which the kernels that `bounds` names have those bounds."""
    editor = _Editor(outline)
    is_modern = any(map(_has_bound_attributes, kernels.values()))
    for name, wanted in bounds.items():
        kernel = kernels[name]
        old, new = kernel.values, _values(wanted, kernel)
        keys = _repeated_keys(kernel) | {k for k in (*old, *new) if old.get(k) != new.get(k)}
        stale = [each for each in kernel.mentions if each.key in keys]
        fresh = {key: value for key, value in new.items() if key in keys}
        # Every LLVM reads annotations, so attributes are written only where the module has them.
        as_attributes = _has_bound_attributes(kernel) or (is_modern and not kernel.operand)
        if old.get("maxntid") != new.get("maxntid"):
            stale += dpcpp.maximum_properties(outline, kernel)
        for change in dpcpp.changed_metadata(kernel, wanted):
            editor.replace_metadata(*change)
        editor.replace_attributes(kernel, stale, fresh if as_attributes else {})
        editor.replace_annotations(kernel, stale, {} if as_attributes else fresh)
    return editor.finish()


def _values(bounds: Bounds, kernel: IrKernel) -> Values:
    values: Values = {}
    for name, value in annotations(bounds):
        key = name[:-1] if name[:-1] in PER_AXIS else name
        values[key] = (*values.get(key, ()), value)
    # These stay as the author spelled them, even a minimum that has no effect.
    if bounds.min_work_groups_per_cu:
        values["minctasm"] = (bounds.min_work_groups_per_cu,)
    for key in PER_AXIS:
        if key in values and _sizes(key, bounds) == _sizes(key, kernel.bounds):
            values[key] = kernel.values[key]
    return values


def _sizes(key: str, bounds: Bounds) -> object:
    if key == "reqntid":
        return bounds.reqd_work_group_size
    return bounds.max_work_group_size, bounds.max_linear_work_group_size


def _has_bound_attributes(kernel: IrKernel) -> bool:
    return any(not each.holder.startswith("!") for each in kernel.mentions)


def _repeated_keys(kernel: IrKernel) -> set[str]:
    seen = Counter((each.key, axis) for each in kernel.mentions for axis in each.values)
    return {key for (key, _), times in seen.items() if times > 1}


class _Editor:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._text = outline, outline.text
        self._newline = "\r\n" if "\r\n" in self._text else "\n"
        self._uses = outline.uses.copy()
        self._edits: list[Edit] = []
        self._new_groups: list[str] = []
        self._new_nodes: dict[str, str] = {}
        self._attached_nodes: dict[str, str] = {}
        self._unlisted: set[str] = set()
        self._listed = Counter(t.text for each in outline.annotation_lists for t in each.inside)
        self._group_names = _unused_names("#", [*outline.groups, *outline.uses])
        self._node_names = _unused_names("!", outline.node_starts)

    def replace_attributes(self, kernel: IrKernel, stale: list[Mention], fresh: Values) -> None:
        function = kernel.function
        added = "".join(f' "nvvm.{k}"="{",".join(map(str, v))}"' for k, v in fresh.items())
        self._edits += [self._removal(each) for each in stale if not each.holder]
        references = [token for token in function.attributes if token.text in self._outline.groups]
        for reference in references:
            removals = {self._removal(each) for each in stale if each.holder == reference.text}
            if removals or added:
                self._change_group(reference, removals, added)
                added = ""
        if added:
            end = function.attributes[-1].end if function.attributes else function.parameters_end
            self._edits.append((end, end, added))

    def _change_group(self, reference: Token, removals: set[Edit], added: str) -> None:
        group = self._outline.groups[reference.text]
        start = self._text.index("{", group.start) + 1
        end = group.inside[-1].end if group.inside else start
        edits = [*removals, (end, end, added)]
        content = _edited(self._text, edits, start, end)
        self._uses[reference.text] -= 1
        is_shared = self._uses[reference.text] > 0
        if not content.strip():  # LLVM refuses an empty group
            self._edits.append((reference.start, reference.end, ""))
            self._edits += [] if is_shared else [self._deletion(group)]
        elif is_shared:
            name = next(self._group_names)
            self._new_groups.append(f"attributes {name} = {{{content} }}")
            self._edits.append((reference.start, reference.end, name))
        else:
            self._edits += edits

    def replace_annotations(self, kernel: IrKernel, stale: list[Mention], fresh: Values) -> None:
        for name in dict.fromkeys(each.holder for each in stale if each.holder.startswith("!")):
            node = self._outline.node(Token(name, 0, 0))
            cut = {each.start for each in stale if each.holder == name}
            subject, *rest = operands(node.inside)
            kept = [subject]
            for key, value in zip(rest[::2], rest[1::2], strict=True):
                kept += [] if key[0].start in cut else [key, value]
            content = ", ".join(self._text[each[0].start : each[-1].end] for each in kept)
            is_shared = self._uses[name] > self._listed[name]
            if len(kept) > 1 and not is_shared:
                self._edits.append((node.inside[0].start, node.inside[-1].end, content))
                continue
            self._unlisted.add(name)
            self._edits += [] if is_shared else [self._deletion(node)]
            if len(kept) > 1:
                self._new_nodes[next(self._node_names)] = content
        operand = kernel.operand or f"ptr {kernel.function.name.text}"
        for bound, values in fresh.items():
            for axis, number in zip(AXES if bound in PER_AXIS else [""], values, strict=False):
                content = f'{operand}, !"{bound}{axis}", i32 {number}'
                self._new_nodes[next(self._node_names)] = content

    def replace_metadata(self, name: Token, node: Token, content: str | None) -> None:
        """With a new node, since the old one may be shared."""
        if content is None:
            self._edits.append((name.start, node.end, ""))
        else:
            self._attached_nodes[fresh := next(self._node_names)] = content
            self._edits.append((node.start, node.end, fresh))

    def finish(self) -> str:
        lists, added = self._outline.annotation_lists, list(self._new_nodes)
        for each in lists:
            old = [token.text for token in each.inside if token.text != ","]
            new = [name for name in old if name not in self._unlisted]
            new += added if each is lists[-1] else []
            if new != old:
                start = each.inside[0].start if each.inside else each.closing.start
                end = each.inside[-1].end if each.inside else start
                self._edits.append((start, end, ", ".join(new)))
        lines = self._new_groups.copy()
        if added and not lists:
            lines.append(f"!nvvm.annotations = !{{{', '.join(added)}}}")
        nodes = self._new_nodes | self._attached_nodes
        lines += [f"{name} = !{{{content}}}" for name, content in nodes.items()]
        text = _edited(self._text, self._edits, 0, len(self._text))
        if lines and not text.endswith("\n"):
            text += self._newline
        return text + "".join(line + self._newline for line in lines)

    def _removal(self, mention: Mention) -> Edit:
        return mention.start - (self._text[mention.start - 1] == " "), mention.end, ""

    def _deletion(self, listing: Listing) -> Edit:
        rest = _REST_OF_LINE.match(self._text, listing.closing.end)
        return listing.start, rest.end() if rest else listing.closing.end, ""


def _unused_names(sigil: str, taken: Iterable[str]) -> Iterator[str]:
    numbers = [int(name[1:]) for name in taken if re.fullmatch(sigil + r"[0-9]{1,10}", name)]
    return (f"{sigil}{number}" for number in count(max(numbers, default=-1) + 1))


def _edited(text: str, edits: Iterable[Edit], start: int, end: int) -> str:
    pieces = []
    for first, last, replacement in sorted(edits):
        pieces += [text[start:first], replacement]
        start = last
    return "".join([*pieces, text[start:end]])
