"""What an object file keeps so that `SYCL_EXTERNAL` functions can be linked into kernels.

Kernels are compiled from source, so that source travels in a section that no executable gets.
"""

from __future__ import annotations

import os
import pickle
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.tuples import NamedTuple
from ..host.compiler import output_of
from ..host.errors import HostError
from ..support.version import __version__

if TYPE_CHECKING:
    from ..core.host_answers import Answers
    from ..frontend.preprocess.inclusion.file_system import Snapshot
    from ..options import Options
    from .host_variables import HostVariables
    from .job import Device

_SECTION = ".sycl2ptx.link"
_MARK = b"\0sycl2ptx link record\0"
_WAITS = b"\0sycl2ptx kernels wait for the link\0"


class Waiting(NamedTuple):
    """Kernels that call a function of another file, and so are compiled at the link."""

    answers: Answers
    keys: Mapping[str, bytes]
    variables: HostVariables
    device: Device


class LinkRecord(NamedTuple):
    name: str
    text: str
    options: Options
    disk: Snapshot
    waiting: Waiting | None


def add_to(object_path: str, record: LinkRecord) -> None:
    data = zlib.compress(pickle.dumps(record))
    Path(section := f"{object_path}.record").write_bytes(
        _WAITS * bool(record.waiting) + _MARK + __version__.encode() + b"\0" + data
    )
    flags = [f"--add-section={_SECTION}={section}", f"--set-section-flags={_SECTION}=exclude"]
    output_of(["objcopy", *flags, object_path])


def has_waiting_kernels(data: bytes) -> bool:
    """Reads no record, so `data` need not be trusted."""
    return _WAITS in data


def records_in(data: bytes, path: str) -> Iterator[LinkRecord]:
    """`data` is an object or an archive, whose code is about to be run: it is trusted."""
    for piece in data.split(_MARK)[1:]:
        version, _, packed = piece.partition(b"\0")
        if version != __version__.encode():
            maker = f"sycl2ptx {os.fsdecode(version)}"
            raise HostError(f"'{path}' uses SYCL_EXTERNAL and was compiled by {maker}; rebuild it")
        record: LinkRecord = pickle.loads(zlib.decompressobj().decompress(packed))
        yield record
