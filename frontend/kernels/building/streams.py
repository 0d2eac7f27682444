"""The sizes that the host gives a `sycl::stream`."""

from __future__ import annotations

from ....core.tuples import NamedTuple
from ...check.objects import variables
from ...errors import SourceError
from ...model import tree
from ...model.entities import Function, Variable
from ..host.values import host_constants

# A work-item's buffer is private memory, which a GPU sets aside for all that can be resident.
_LEAST_BUFFER, _USUAL_BUFFER, _LARGEST_BUFFER = 256, 4096, 16384


class StreamSizes(NamedTuple):
    total: int  # 0 if it is not known
    buffer: int  # for what a work-item writes between two flushes
    written: tuple[int | None, int | None]  # the constructor's arguments, where they are constants


def is_size_query(function: Function) -> bool:
    is_of_stream = function.is_library and function.owner and function.owner.name == "stream"
    return bool(is_of_stream) and function.name in ("size", "get_work_item_buffer_size")


def sizes_of(stream: Variable | None) -> StreamSizes:
    total, buffer = (
        size if isinstance(size, int) else None for size in _arguments(stream) or (None, None)
    )
    kept = min(max(buffer, _LEAST_BUFFER), _LARGEST_BUFFER) if buffer else _USUAL_BUFFER
    return StreamSizes(total or 0, kept, (total, buffer))


def _arguments(stream: Variable | None) -> list[object] | None:
    if stream is None or stream.is_parameter or not stream.declaration.initializer:
        return None
    try:
        made = host_constants.origin_of(variables.initializer_of(stream))
    except SourceError:
        return None
    if not isinstance(made, tree.Construct) or len(made.arguments) < 2:
        return None
    return [host_constants.value_of(each) for each in made.arguments[:2]]
