"""Everything that has a name, and the scopes that hold the names.

An entity starts as little more than its declaration. Its type, members or body are filled in when
a kernel first needs them, which is why host code costs nothing.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from ...core.lazy import cached_property
from ..errors import SourceError
from ..records import field, record
from ..source import Token
from ..syntax.declarations import (
    AliasDeclaration,
    ClassDeclaration,
    Declaration,
    EnumDeclaration,
    Folded,
    FunctionDeclaration,
    TemplateParameter,
    UsingDeclaration,
    VariableDeclaration,
)
from .types import INT, Class, Enum, Integer, Type, Value

if TYPE_CHECKING:
    from ..constants.images import Link
    from ..constants.storage import Stored
    from ..unit import Unit
    from .tree import Expression, Node, Statement

ALWAYS_VISIBLE = -(1 << 60)
Argument: TypeAlias = "Type | Value | Template"
Binding: TypeAlias = "Argument | list[Argument]"  # a list for a parameter pack


class Scope:
    """Flags pass from a scope to those inside it."""

    def __init__(
        self, unit: Unit, parent: Scope | None = None, owner: Entity | None = None
    ) -> None:
        self.unit = unit
        self.parent = parent
        self.owner = owner  # the namespace, class or enumeration whose members these are
        # The nearest one, of this scope or of those around it.
        self.enclosing: Entity | None = owner or (parent.enclosing if parent else None)
        self.names: dict[str, list[Entity]] = {}
        self.directives: list[Entity] = []  # `using namespace`, and inline namespaces
        self.template: Template | None = None  # whose parameters it binds
        self.frame: Frame | None = None
        self.has_packs: bool = False
        self.is_pattern: bool = False
        self.is_templated: bool = False
        self.is_unevaluated: bool = False
        if parent:
            self.has_packs, self.is_pattern = parent.has_packs, parent.is_pattern
            self.is_templated = parent.is_templated
            if not owner:
                self.frame, self.is_unevaluated = parent.frame, parent.is_unevaluated

    def child(self, owner: Entity | None = None) -> Scope:
        return Scope(self.unit, self, owner)

    def unevaluated(self) -> Scope:
        """A scope in which naming a variable does not capture it."""
        scope = self.child()
        scope.is_unevaluated = True
        return scope

    def add(self, entity: Entity, name: str | None = None) -> None:
        self.names.setdefault(name or entity.name, []).append(entity)


@record
class Entity:
    name: str
    token: Token
    scope: Scope  # where the names in its declaration are looked up
    order: int = field(default=ALWAYS_VISIBLE, kw_only=True)
    access: str = field(default="public", kw_only=True)
    is_shared: bool | None = field(default=None, kw_only=True)  # see reuse.py

    @property
    def display_name(self) -> str:
        return self.name

    @property
    def qualified_name(self) -> str:
        outer = None if self.scope.frame else self.scope.enclosing
        prefix = outer.qualified_name if outer else ""
        return "::".join(filter(None, (prefix, self.display_name)))

    @property
    def is_library(self) -> bool:
        token = self.token
        return (token.written_at if token.origin else token).source.is_library


def spell_arguments(arguments: tuple[Argument, ...]) -> str:
    return f"<{', '.join(a.name if isinstance(a, Template) else str(a) for a in arguments)}>"


@record
class Namespace(Entity):
    # By name: the library's files that are yet to be read, and what those that are have folded.
    unloaded: dict[str, list[str]] = field(default_factory=dict)
    folded: dict[str, list[Folded]] = field(default_factory=dict)

    @cached_property
    def members(self) -> Scope:
        return self.scope.child(self)

    @cached_property
    def path(self) -> str:
        return self.qualified_name


@record
class Alias(Entity):
    """A typedef, or a template parameter that is bound to a type."""

    declaration: AliasDeclaration | None
    type: Type | None = None


@record
class NamedValue(Entity):
    """An enumerator, or a template parameter that is bound to a number."""

    value: Value | None
    enumeration: Enumeration | None = None
    written_type: Sequence[Token] = ()  # a template parameter's


@record
class Imported(Entity):
    """A using-declaration or -directive, a namespace alias, or a template template parameter."""

    declaration: UsingDeclaration
    targets: list[Entity] | None = None


@record
class Pack(Entity):
    elements: list[Entity]


@record
class Enumeration(Entity):
    declaration: EnumDeclaration
    enumerators: list[NamedValue] = field(default_factory=list)
    underlying: Integer = INT
    promoted: Integer = INT
    is_resolved: bool = False

    @cached_property
    def members(self) -> Scope:
        return self.scope.child(self)

    @cached_property
    def type(self) -> Enum:
        return Enum(self)


@record
class Variable(Entity):
    declaration: VariableDeclaration
    type: Type | None = None
    frame: Frame | None = None  # None unless it has automatic storage
    initializer: Expression | None = None
    is_parameter: bool = False
    alignment: int = 1  # from `alignas`
    constants: dict[bool, list[Stored]] = field(default_factory=dict)  # by strictness of evaluation
    is_being_checked: bool = False
    data: bytes | None = None  # a reached constant as it lies in memory
    links: Sequence[Link] = ()  # the pointers in it
    is_settled: bool | None = None  # see kernels/host/values/changes.py
    is_group_shared: bool = False  # it lives in local memory, once for each work-group
    stand_in: Variable | None = None  # see check/expression/supplied.py
    stands_for: Variable | None = None
    binding_type: Type | None = None  # what decltype says of a name of `auto [a, b]`
    bit_field: Field | None = None  # that such a name stands for
    template: Template | None = None
    arguments: tuple[Argument, ...] = ()

    @property
    def is_restrict(self) -> bool:
        kinds = [t.kind for t in self.declaration.type if t.kind not in ("const", "volatile")]
        return kinds[-1:] == ["__restrict"]


@record
class Field(Entity):
    """A data member, a lambda's capture, or (without a name) a base class."""

    record: Record
    declaration: VariableDeclaration | None
    type: Type | None = None
    is_base: bool = False
    is_dependent_base: bool = False
    is_vtable_pointer: bool = False
    index: int = 0
    offset: int = 0
    alignment: int = 1
    bit_offset: int = 0
    bit_width: int | None = None

    @property
    def may_overlap(self) -> bool:
        """Whether later parts may lie in its padding, or in all of it if it is empty."""
        is_marked = self.declaration and self.declaration.has_attribute("no_unique_address")
        return isinstance(self.type, Class) and (self.is_base or bool(is_marked))


@record
class Template(Entity):
    declaration: Declaration
    parameters: list[TemplateParameter]
    owner: Record | None = None
    other_headers: list[list[TemplateParameter]] = field(default_factory=list)  # may hold defaults
    class_parameters: int = 0  # of a constructor as a deduction guide, those that come first
    fixed: dict[TemplateParameter, Binding] = field(default_factory=dict)  # of a guide, by an alias
    specializations: list[Template] = field(default_factory=list)
    guides: list[Template] = field(default_factory=list)
    instances: dict[tuple[Argument, ...], Entity] = field(default_factory=dict)
    patterns: dict[object, tuple[list[Binding], list[Argument]]] = field(default_factory=dict)

    def has_default(self, parameter: TemplateParameter) -> bool:
        index, headers = self.parameters.index(parameter), (self.parameters, *self.other_headers)
        return any(each.default for header in headers for each in header[index : index + 1])


@record
class Record(Entity):
    """A class, struct, union or closure."""

    declaration: ClassDeclaration
    template: Template | None = None
    arguments: tuple[Argument, ...] = ()
    specialization: Template | None = None  # the one that defines it, if not the template itself
    closure: Closure | None = None
    members: Scope | None = None
    bases: list[Field] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    friends: dict[str, list[Entity]] = field(default_factory=dict)
    folded: dict[str, list[Folded]] = field(default_factory=dict)  # members and friends, by name
    error: SourceError | None = None  # why it cannot be laid out
    is_being_completed: bool = False
    is_complete: bool = False
    size: int = 0
    data_size: int = 0  # without the padding at its end that a derived class may use
    alignment: int = 1
    is_empty: bool = False
    is_polymorphic: bool = False
    base_count: int = 0  # at any depth
    sketch: Field | Record | None = None  # itself, or its first part, whose layout we only sketch
    part_count: int = 0  # of bases and fields at any depth; an array counts once
    traits: dict[str, bool] = field(default_factory=dict)
    destructor: Function | None = None  # set for reached objects, unless it is trivial

    @cached_property
    def type(self) -> Class:
        return Class(self)

    @property
    def is_union(self) -> bool:
        return self.declaration.key == "union"

    @property
    def subobjects(self) -> list[Field]:
        return self.bases + self.fields

    @property
    def display_name(self) -> str:
        name = self.declaration.typedef_name or self.name
        return name + (spell_arguments(self.arguments) if self.template else "")

    @property
    def is_of_host(self) -> bool:
        """Whether it is one of the host's classes, such as `queue`, which we only sketch."""
        return self.declaration.token.source.name.startswith("<sycl2ptx>/host_")

    def is_instance_of(self, name: str) -> bool:
        return (
            self.is_library and self.template is not None and self.template.qualified_name == name
        )


@record
class Closure:
    """What a lambda's class has beyond an ordinary one."""

    default: str  # "=", "&" or ""
    call_operator: Function | Template | None = None
    static_copy: Function | Template | None = None  # of that, for a pointer to point to
    explicit: dict[Variable | None, str] = field(default_factory=dict)  # None is `this`
    init_captures: list[Variable] = field(default_factory=list)
    captured: dict[Variable | None, Field] = field(default_factory=dict)
    initializers: dict[Field, Expression] = field(default_factory=dict)
    constants: dict[Variable, Variable] = field(default_factory=dict)  # its copies, without fields
    host_captures: set[str] | None = None  # by name, if the host compiler has told us
    is_sealed: bool = False  # nothing more can be captured


@record
class Function(Entity):
    declaration: FunctionDeclaration
    owner: Record | None = None
    template: Template | None = None
    arguments: tuple[Argument, ...] = ()
    bindings: list[Binding] = field(default_factory=list)
    parameter_scope: Scope | None = None
    parameters: list[Variable] = field(default_factory=list)
    result: Type | None = None
    definition: Function | None = None
    is_being_checked: bool = False
    body: Statement | None = None
    work_item_loops: set[Node] | None = None  # see kernels/building/work_group_scope.py
    errors: list[SourceError] = field(default_factory=list)
    # These two spare a later kernel the work. The second is for functions that reuse.py shares.
    sound_callees: list[tuple[Function, Token]] | None = None
    lowered: dict[object, object] | None = None

    @property
    def is_lambda(self) -> bool:
        return bool(self.owner and self.owner.closure) and self.name == "operator()"

    @property
    def has_this(self) -> bool:
        is_static = "static" in self.declaration.specifiers or self.name == "operator new"
        return self.owner is not None and not is_static

    @property
    def display_name(self) -> str:
        name = self.name
        if name.startswith("(") and self.owner:
            spelled = {"(constructor)": self.owner.name, "(destructor)": f"~{self.owner.name}"}
            name = spelled.get(name, "operator")
        return name + (spell_arguments(self.arguments) if self.template else "")


@record
class Frame:
    """One function body that is being read, as device code or as the host code around a launch."""

    function: Function
    is_host: bool = False
    # The rest is for host code: see kernels/host/.
    is_thorough: bool = False  # it may launch without naming anything
    kernels: set[Token] = field(default_factory=set)  # launches, and the lambdas written in them
    read_in_place: set[Token] = field(default_factory=set)  # the lambdas written in a `submit`
    lambdas: dict[tuple[Token, Scope], Expression] = field(default_factory=dict)
    # For each name in the body: its places there, and where their blocks end.
    mentions: dict[str, dict[int, int]] = field(default_factory=dict)
    kernel_bodies: set[int] | None = None  # the places in the body that are inside a kernel
    scopes: dict[int, Scope] = field(default_factory=dict)  # around names, by their order
    has_all_scopes: bool = False


@record
class Name:
    """A type, some entities, or an error that is raised only if the name turns out to matter."""

    token: Token
    text: str
    entities: list[Entity] = field(default_factory=list)
    type: Type | None = None
    arguments: list[Argument] | None = None  # a function template's explicit arguments
    is_qualified: bool = False
    error: SourceError | None = None
    qualifier: Type | None = None  # the `A` of `A::name`
    written: Sequence[Token] = ()  # all of it, with qualifiers and template arguments
