"""What a caller needs to know of a kernel, as plain data. Every size here is in SYCL order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Literal

from .diagnostics import Span
from .tuples import NamedTuple

Sizes = tuple[int, ...]
KernelKind = Literal["nd_range", "range", "single_task"]


def padded(sizes: Sizes) -> Sizes:
    """Three sizes. The fastest dimension is the last, so the padding goes on the left."""
    return (1,) * (3 - len(sizes)) + sizes


@dataclass(frozen=True, eq=False)
class Bounds(Mapping[str, int | Sizes]):
    """A kernel's launch bounds. As a mapping it holds those that are set, by attribute name."""

    max_work_group_size: Sizes | None = None
    max_linear_work_group_size: int | None = None
    reqd_work_group_size: Sizes | None = None
    min_work_groups_per_cu: int | None = None
    max_work_groups_per_mp: int | None = None
    work_group_size_hint: Sizes | None = None
    reqd_sub_group_size: int | None = None
    max_registers: int | None = None  # has no spelling in SYCL source

    def __getitem__(self, name: str) -> int | Sizes:
        value: int | Sizes | None = vars(self)[name]
        if value is None:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        return (name for name, value in vars(self).items() if value is not None)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Layout(NamedTuple):
    """How a value lies in memory.

    An accessor is a pointer and three `size_t[dimensions]`: its range, the buffer's range and its
    offset. A local accessor is a `size_t` offset in bytes into the launch's dynamic local memory,
    and its range as `size_t[dimensions]`.
    """

    kind: Literal["scalar", "pointer", "array", "struct", "accessor", "local_accessor", "opaque"]
    type: str  # as C++ spells it
    size: int
    alignment: int
    dtype: str = ""  # a scalar's NumPy name; an enumeration is its underlying type
    element: Layout | None = None  # of a pointer, array or accessor; "opaque" for void
    is_read_only: bool = False  # the elements are const
    length: int = 0  # an array's
    dimensions: int = 0  # an accessor's
    members: tuple[Member, ...] = ()  # a struct's, those of its bases first; a union's overlap
    is_vector: bool = False  # a struct that is a `vec` or an `marray`: one array member


class Member(NamedTuple):
    name: str
    offset: int
    layout: Layout
    bits: tuple[int, int] | None = None  # a bit-field's first bit after `offset`, and its width


class Parameter(NamedTuple):
    name: str
    type: str
    layout: Layout
    fixed_shape: Sizes | None = None  # a local accessor's range, where the source fixes it
    default: bytes | None = None  # a specialization constant's: by name it may then be left out
    reset_to: bytes | None = None  # a reduction's identity, to write to its target before a launch
    least_bytes: int = 0  # of the array for a reduction's result or a `device_global`


class LaunchDefaults(NamedTuple):
    """Launch properties that the source asks for."""

    cooperative: bool = False
    cluster: Sizes | None = None
    scratch_bytes: int | None = 0  # None if the source asks for scratch memory of unknown size
    stream_bytes: int = 0  # how much its streams may print, as far as the source fixes it


class LaunchSite(NamedTuple):
    """One launch in the source. A size is None unless it is surely that constant."""

    at: Span
    global_size: Sizes | None
    local_size: Sizes | None
    # For inference, where the local size is not one constant: all that it may be, or why not.
    local_sizes: tuple[Sizes, ...] = ()
    doubt: tuple[Span, str] | None = None


def local_sizes_of(launches: Sequence[LaunchSite]) -> list[Sizes]:
    """All that they may have; empty unless all are known."""
    known = [(site.local_size,) if site.local_size else site.local_sizes for site in launches]
    return [size for sizes in known for size in sizes] if all(known) else []


class AttributeSite(NamedTuple):
    """Where a patch can write a kernel's attributes."""

    insert_at: Span | None  # before this; None if that place is inside a macro
    needs_parentheses: bool  # a lambda without a parameter list
    written: tuple[tuple[str, Span | None], ...]  # the `intel::` bounds there already, by name
    is_lambda: bool = False
    before_body: Span | None = None  # a lambda's `{`, if an attribute may stand right before it
    sharers: int = 1  # the kernels that are made from this text, compiled or not
    local_size: tuple[str, ...] | None = None  # as expressions that are right for every instance
    template_values: tuple[tuple[str, int], ...] = ()  # the integer parameters that are visible
    has_instances_elsewhere: bool = False  # perhaps, since it is in a template of a header


class Callee(NamedTuple):
    """One of the user's functions that a kernel reaches."""

    path: tuple[str, ...]  # its namespaces and classes, then its name
    arguments: tuple[str, ...]  # of the template, as C++ spells them
    is_direct: bool  # the kernel's own text calls it


class Identity(NamedTuple):
    """What a bounds file can select a kernel by."""

    name: str
    source: str = ""  # the file that was given to the compiler
    file: str = ""  # in which it is written
    callees: tuple[Callee, ...] | None = ()  # None if it was not compiled
    enumerators: tuple[tuple[str, int], ...] = ()  # those in its and its callees' arguments
    most_work_items: int = 0  # in a work-group of any launch, or 0 if that is not known


class Description(NamedTuple):
    """The entry takes `parameters`, then for a `range` kernel one `size_t` for each dimension."""

    name: str
    symbol: str
    file: str
    line: int
    kind: KernelKind
    dimensions: int  # a `single_task` has one
    parameters: tuple[Parameter, ...]
    bounds: Bounds
    launch_defaults: LaunchDefaults
    launches: tuple[LaunchSite, ...] = ()
    attribute_site: AttributeSite | None = None
    dormant_minimum: int | None = None  # the author's, which needs a size before it can count
    source: str = ""
    callees: tuple[Callee, ...] = ()
    enumerators: tuple[tuple[str, int], ...] = ()

    @property
    def identity(self) -> Identity:
        source = self.source or self.file
        most = max(map(prod, local_sizes_of(self.launches)), default=0)
        return Identity(self.name, source, self.file, self.callees, self.enumerators, most)


class TemplateParameter(NamedTuple):
    name: str
    is_type: bool
    default: tuple[str, ...]  # its tokens


class LaunchingTemplate(NamedTuple):
    """A function template that leads to a launch, or is a free function kernel."""

    name: str  # with its namespaces
    parameters: tuple[TemplateParameter, ...]
    instances: Mapping[str, tuple[str, ...]]  # for each kernel that it has, its arguments in C++


class DeviceLimits(NamedTuple):
    """What the front end needs to know of the architecture."""

    name: str
    number: int
    threads_per_multiprocessor: int
    groups_per_multiprocessor: int
    has_clusters: bool
    max_parameter_bytes: int
