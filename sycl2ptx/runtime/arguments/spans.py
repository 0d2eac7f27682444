"""Groups the host arrays that must be copied, so that those which overlap still do in the copy."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...errors import LaunchError
from .frame import ADDRESS, ArrayUse


class Span(NamedTuple):
    start: int
    size: int
    uses: list[ArrayUse]

    @property
    def room(self) -> int:
        """The bytes to allocate for an aligned copy."""
        return self.size + max(use.alignment for use in self.uses)

    def relocate(self, allocation: int, data: bytearray) -> int:
        """Points the frame's `data` into the allocation; returns where the copy is to start."""
        widest = max(self.uses, key=lambda use: use.alignment)
        start = allocation + (self.start - widest.array.address - allocation) % widest.alignment
        for use in self.uses:
            address = start + use.array.address - self.start
            if address % use.alignment:
                raise LaunchError(
                    f"arguments '{use.name}' and '{widest.name}' overlap, and cannot both be "
                    f"aligned to {use.alignment} bytes"
                )
            ADDRESS.pack_into(data, use.offset, address)
        return start

    def written(
        self, is_only_read: Callable[[ArrayUse], bool] = lambda use: False
    ) -> set[tuple[int, int]]:
        """The offset and size of each part that the kernel may write.

        A `const` array counts too, unless the caller knows better: it may have a `mutable` member.
        """
        return {
            (use.array.address - self.start, use.array.size)
            for use in self.uses
            if use.is_written or not (use.array.is_read_only or is_only_read(use))
        }


def host_spans(uses: Iterable[ArrayUse]) -> list[Span]:
    spans: list[Span] = []
    on_host = [use for use in uses if not use.array.is_on_gpu and use.array.size]
    for use in sorted(on_host, key=lambda use: use.array.address):
        start, end = use.array.address, use.array.address + use.array.size
        if spans and start < spans[-1].start + spans[-1].size:
            last = spans.pop()
            spans.append(Span(last.start, max(last.size, end - last.start), [*last.uses, use]))
        else:
            spans.append(Span(start, end - start, [use]))
    return spans
