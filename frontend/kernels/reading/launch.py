"""What is known of one launch, and the arguments that its kernel is called with."""

from __future__ import annotations

from collections.abc import Sequence

from ....core.description import KernelKind, LaunchDefaults, LaunchSite
from ...check.conversion import conversions
from ...check.expression import calls
from ...check.objects import initialization
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Entity, Function, Namespace, Record, Scope, Template
from ...model.tree import Expression
from ...model.types import Type, Value
from ...names import lookup
from ...records import field, record
from ...source import Token, Tokens
from ...syntax.attributes import Attribute
from ...templates import instances
from .attributes import Property
from .reductions import Reduction


@record
class Launch:
    token: Token
    enclosing: Function
    kind: KernelKind = "single_task"
    dimensions: int = 1
    tag: Type | None = None
    functor: Record | None = None  # a closure too; None for a free function kernel
    function: Function | None = None  # the call operator, or the free function
    attributes: list[Attribute] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    defaults: LaunchDefaults = LaunchDefaults()
    reductions: list[Reduction] = field(default_factory=list)
    sites: list[LaunchSite] = field(default_factory=list)  # of all launches of the same kernel
    extent: tuple[Tokens, Scope] | None = None  # its range, as written
    nd_range: Expression | None = None
    sharers: int = 1  # see building/attribute_site.py
    is_hierarchical: bool = False
    differs_on_host: bool = False  # its sizes may, so none counts as constant
    has_offset: bool = False  # it may have one, and so its kernel takes one
    takes_handler: bool = False
    uncountable_size: tuple[int, ...] = ()  # see `take_uncountable_size`
    free_kernel_name: str = ""  # if all it does is to launch a free function kernel
    error: SourceError | None = None

    def kernel_identity(self) -> object:
        """Launches that agree on this share one entry."""
        if self.error:
            return self
        properties = tuple((each.name, each.values) for each in self.properties)
        shape = self.kind, self.dimensions, self.has_offset, self.defaults, tuple(self.reductions)
        return self.functor, self.function, self.tag, properties, shape

    def index_argument(self, offset: Sequence[Expression] = ()) -> list[Expression]:
        if self.kind == "single_task":
            return []
        index = self._item() if self.kind == "range" else self._own_position()
        if offset:
            index = calls.call(
                "item", self._in_sycl("__moved_item"), None, [index, *offset], self.token
            )
        return [calls.dereference(conversions.address_of(index))]

    def keep_offset(self, offset: Sequence[Expression]) -> Expression:
        """Leaves it where every `nd_item` of the kernel finds it."""
        return calls.call("offset", self._in_sycl("__keep_offset"), None, [*offset], self.token)

    def handler_argument(self) -> list[Expression]:
        if not self.takes_handler:
            return []
        (handler,) = self._in_sycl("kernel_handler")
        assert isinstance(handler, Record)
        return [initialization.default(handler.type, self.token)]

    def _own_position(self) -> Expression:
        (template,) = self._in_sycl("group" if self.is_hierarchical else "nd_item")
        assert isinstance(template, Template)
        index = instances.instantiate(template, [Value(types.INT, self.dimensions)], self.token)
        assert isinstance(index, Record)
        return initialization.default(index.type, self.token)

    def _item(self) -> Expression:
        """Lowering supplies the index and the sizes, once it has given the kernel work-groups."""
        use = self.token
        numbers: list[Expression] = []
        for query in ("index", "size"):
            names = [f"range {query} {dimension}" for dimension in range(self.dimensions)]
            numbers += [tree.Intrinsic(types.SIZE, use, name, []) for name in names]
            numbers += [tree.Constant(types.SIZE, use, 0)] * (3 - self.dimensions)
        dimensions = [Value(types.INT, self.dimensions)]
        return calls.call("item", self._in_sycl("__make_item"), None, numbers, use, dimensions)

    def _in_sycl(self, name: str) -> list[Entity]:
        sycl = self.enclosing.scope.unit.root.members.names["sycl"][0]
        assert isinstance(sycl, Namespace)
        return [each for each in lookup.in_namespace(sycl, name, self.token) if each.is_library]
