"""What the report must know of a kernel besides its code, and how a whole program keeps that.

In a program each kernel's PTX is a C string. Its label follows the closing zero, as a mark and
JSON, where the runtime does not look. So it survives linking, archiving and stripping.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ..core.description import Bounds, Callee, Description, Identity, Sizes
from ..core.local_memory import bytes_needed, fixed_blocks
from ..core.tuples import NamedTuple

if TYPE_CHECKING:
    from .compiled import CompiledKernel

_MARK = "\0sycl2ptx kernel label "
_VERSION = 1


class Label(NamedTuple):
    identity: Identity  # in a program, with whole paths
    name: str
    symbol: str
    source: str  # the file that was given to the compiler
    file: str
    line: int
    kind: str  # "entry" where only compiled code is known
    dimensions: int
    bounds: Bounds
    origins: Mapping[str, str]
    local_sizes: tuple[Sizes | None, ...] = ()  # of each launch, where it is a constant
    dynamic_bytes: int = 0  # of local memory, as far as the source fixes them
    sized_at_launch: tuple[str, ...] = ()


class StoredKernel(NamedTuple):
    key: str  # the same for all its architectures
    label: Label
    ptx: str
    arch: str
    built_for: str  # the newest architecture that the build named, or else the default one


def label_of(kernel: Description | CompiledKernel, origins: Mapping[str, str]) -> Label:
    scratch = kernel.launch_defaults.scratch_bytes
    blocks = fixed_blocks(kernel.parameters, scratch or 0)
    unknown = ["scratch memory"] * (scratch is None) + [n for n in blocks if blocks[n] is None]
    # A kernel from an older pickle has no identity.
    identity = kernel.identity._replace(name=kernel.name, file=kernel.file)
    return Label(
        identity,
        kernel.name,
        kernel.symbol,
        identity.source or kernel.file,
        kernel.file,
        kernel.line,
        kernel.kind,
        kernel.dimensions,
        kernel.bounds,
        origins,
        tuple(site.local_size for site in kernel.launches),
        bytes_needed(blocks, scratch or 0),
        tuple(unknown),
    )


def stored_text(kernel: StoredKernel) -> str:
    """The PTX, with all the rest behind it."""
    own = kernel.label.identity
    identity = own._replace(source=os.path.abspath(own.source), file=os.path.abspath(own.file))
    label = kernel.label._asdict() | {
        "identity": identity._asdict(),
        "bounds": dict(kernel.label.bounds),
    }
    length = len(kernel.ptx.encode(errors="surrogateescape"))
    fields = kernel._asdict() | {"label": label, "ptx": length, "version": _VERSION}
    return kernel.ptx + _MARK + json.dumps(fields)


def stored_kernels(data: bytes) -> Iterator[StoredKernel]:
    """Those of an object, a library or an executable. Raises ValueError if one is unreadable."""
    mark, end = _MARK.encode(), 0
    while (start := data.find(mark, end)) >= 0:
        end = data.index(b"\0", start + 1)
        try:
            fields = json.loads(data[start + len(mark) : end], object_hook=_with_tuples)
            if fields.pop("version") != _VERSION:
                raise ValueError("another release of sycl2ptx built it")
            label = _label(fields["label"])
            ptx = data[start - fields["ptx"] : start].decode(errors="replace")
            kernel = StoredKernel(**fields | {"label": label, "ptx": ptx})
        except (AttributeError, KeyError, TypeError, json.JSONDecodeError):
            raise ValueError("it is damaged") from None
        yield kernel


def _label(fields: dict[str, Any]) -> Label:
    callees = tuple(Callee(*each) for each in fields["identity"]["callees"])
    identity = Identity(**fields["identity"] | {"callees": callees})
    return Label(**fields)._replace(identity=identity, bounds=Bounds(**fields["bounds"]))


def _with_tuples(fields: dict[str, Any]) -> dict[str, Any]:
    def frozen(value: object) -> object:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return {name: frozen(value) for name, value in fields.items()}
