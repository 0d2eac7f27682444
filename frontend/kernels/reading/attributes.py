"""Reads a kernel's attributes and properties into its launch bounds.

Here each one is checked alone and against its repeats; `bound_rules` holds them against each
other, the kernel and the hardware.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import prod

from ....core.description import Bounds, DeviceLimits
from ....core.diagnostics import proposal
from ....core.tuples import NamedTuple
from ...diagnostics import Reporter
from ...errors import SourceError
from ...preprocess.lexer import lex_at
from ...source import Token, Tokens, spell
from ...syntax.attributes import Attribute
from ...syntax.brackets import split
from .bound_rules import Written, bounds_in_force


class Property(NamedTuple):
    """A compile-time kernel property such as `work_group_size<8, 32>`."""

    token: Token
    name: str
    values: tuple[int, ...]


class _Form(NamedTuple):
    bound: str  # the field of `Bounds` that it sets
    counts: tuple[int, ...]  # how many arguments it may have
    replacement: str = ""  # if it is deprecated


_ONE, _THREE, _UP_TO_THREE = (1,), (3,), (1, 2, 3)

_ATTRIBUTES = {
    "intel::max_work_group_size": _Form("max_work_group_size", _THREE),
    "intel::min_work_groups_per_cu": _Form("min_work_groups_per_cu", _ONE),
    "intel::max_work_groups_per_mp": _Form("max_work_groups_per_mp", _ONE),
    "sycl::reqd_work_group_size": _Form("reqd_work_group_size", _UP_TO_THREE),
    "sycl::work_group_size_hint": _Form("work_group_size_hint", _UP_TO_THREE),
    "sycl::reqd_sub_group_size": _Form("reqd_sub_group_size", _ONE),
    **{
        spelling: _Form(bound, counts, f"sycl::{bound}")
        for spelling, bound, counts in (
            ("cl::reqd_work_group_size", "reqd_work_group_size", _THREE),
            ("gnu::reqd_work_group_size", "reqd_work_group_size", _THREE),
            ("cl::work_group_size_hint", "work_group_size_hint", _THREE),
            ("gnu::work_group_size_hint", "work_group_size_hint", _THREE),
            ("intel::reqd_sub_group_size", "reqd_sub_group_size", _ONE),
            ("cl::intel_reqd_sub_group_size", "reqd_sub_group_size", _ONE),
            ("gnu::intel_reqd_sub_group_size", "reqd_sub_group_size", _ONE),
        )
    },
}

_PROPERTIES = {
    "work_group_size": _Form("reqd_work_group_size", _UP_TO_THREE),
    "work_group_size_hint": _Form("work_group_size_hint", _UP_TO_THREE),
    "sub_group_size": _Form("reqd_sub_group_size", _ONE),
    "max_work_group_size": _Form("max_work_group_size", _UP_TO_THREE),
    "max_linear_work_group_size": _Form("max_linear_work_group_size", _ONE),
}

# These say nothing about a launch, and a kernel means the same without them.
_HARMLESS = frozenset(
    """deprecated fallthrough likely maybe_unused nodiscard noreturn unlikely
    clang::always_inline clang::noinline clang::optnone gnu::aligned gnu::always_inline gnu::cold
    gnu::const gnu::convergent gnu::deprecated gnu::flatten gnu::hot gnu::noinline gnu::noreturn
    gnu::nothrow gnu::packed gnu::pure gnu::sycl_device gnu::unused gnu::used gnu::visibility
    intel::kernel_args_restrict sycl::device_has sycl::vec_type_hint""".split()  # noqa: SIM905
)

_COUNTS = ("min_work_groups_per_cu", "max_work_groups_per_mp")
_SIZE_RANGE, _COUNT_RANGE = range(1, 2**31), range(2**32)
_HAVE_PROPERTY_TWINS = ("reqd_work_group_size", "work_group_size_hint", "reqd_sub_group_size")


def is_known_attribute(spelling: str) -> bool:
    """For `__has_cpp_attribute`, and for `__has_attribute`, which leaves out `gnu::`."""
    spelling = "::".join(part.strip(" _") for part in spelling.split("::"))
    return any(name in _ATTRIBUTES or name in _HARMLESS for name in (spelling, f"gnu::{spelling}"))


def read_bounds(
    attributes: list[Attribute],
    properties: list[Property],
    evaluate: Callable[[Tokens], int],
    dimensions: int,
    limits: DeviceLimits,
    reporter: Reporter,
) -> tuple[Bounds, int | None]:
    """The bounds in force, and a minimum that is not for want of a size. Faults are reported."""
    errors_before = reporter.error_count
    from_attributes = _first_of_each(
        (_read_attribute(each, evaluate, reporter) for each in attributes), reporter
    )
    from_properties = _first_of_each((_read_property(p, reporter) for p in properties), reporter)
    written = _merge(from_attributes, from_properties, reporter)
    is_complete = reporter.error_count == errors_before
    bounds = bounds_in_force(written, dimensions, limits, reporter, is_complete)
    minimum = None if bounds.min_work_groups_per_cu else written.get("min_work_groups_per_cu")
    return bounds, (minimum and minimum.values[0]) or None


def take_uncountable_size(
    attributes: list[Attribute], evaluate: Callable[[Tokens], int], reporter: Reporter
) -> tuple[int, ...]:
    """Removes a required size that PTX cannot state. In a whole program only its launch fails."""
    for each in attributes:
        if each.spelling == "sycl::reqd_work_group_size":
            try:
                sizes = tuple(int(evaluate(size)) for size in filter(None, split(each.arguments)))
            except SourceError:  # `read_bounds` reports it
                continue
            if len(sizes) in _UP_TO_THREE and min(sizes) > 0 and prod(sizes) not in _SIZE_RANGE:
                message = f"no device has work-groups of {prod(sizes):,} work-items"
                reporter.warn("hardware-limits", each.token, f"{message}, so no launch can succeed")
                attributes[:] = [other for other in attributes if other.spelling != each.spelling]
                return sizes
    return ()


def check_placement(attributes: list[Attribute], parameters: Token, reporter: Reporter) -> None:
    """`parameters` opens a lambda's parameter list."""
    for each in attributes:
        if each.name in _COUNTS and each.token.order > parameters.order:
            message = f"DPC++ refuses '{each.spelling}' after a lambda's parameters; put it before"
            reporter.warn("portability", each.token, message)


def _check_aspects(
    attribute: Attribute, evaluate: Callable[[Tokens], int], reporter: Reporter
) -> None:
    for aspect in filter(None, split(attribute.arguments)):
        use = aspect[0]
        try:
            if not evaluate([*lex_at(use, "::sycl::__gpus_have<"), *aspect, use.respelled(">")]):
                raise SourceError(
                    use, f"the kernel needs '{spell(aspect)}', which no NVIDIA GPU has"
                )
        except SourceError as error:
            reporter.error(error)


def _read_attribute(
    attribute: Attribute, evaluate: Callable[[Tokens], int], reporter: Reporter
) -> Written | None:
    token, spelling = attribute.token, attribute.spelling
    form = _ATTRIBUTES.get(spelling)
    if spelling == "sycl::device_has":
        _check_aspects(attribute, evaluate, reporter)
    if form is None:
        if spelling not in _HARMLESS and attribute.namespace != "sycl2ptx":
            message = f"unknown attribute '{spelling}' ignored{_advice(attribute)}"
            reporter.warn("unknown-attributes", token, message)
        return None
    spelling = spelling.removeprefix("gnu::")
    if form.replacement:
        message = f"'{spelling}' is deprecated; write [[{form.replacement}]]"
        reporter.warn("deprecated-attributes", token, message)
    arguments = split(attribute.arguments)
    if not all(arguments) or (arguments and attribute.arguments[-1].kind == ","):
        reporter.error(SourceError(token, f"'{spelling}' has an empty argument"))
        return None
    if not _has_right_count(form, token, spelling, len(arguments), reporter):
        return None
    values = []
    for argument in arguments:
        try:
            values.append(_in_range(form, argument[0], spelling, int(evaluate(argument))))
        except SourceError as error:
            if f"'{spelling}'" not in error.message:
                error.noting(token, f"'{spelling}' takes integer constant expressions")
            reporter.error(error)
    is_valid = len(values) == len(arguments)
    return Written(form.bound, token, spelling, tuple(values)) if is_valid else None


def _read_property(given: Property, reporter: Reporter) -> Written | None:
    form = _PROPERTIES[given.name]
    if not _has_right_count(form, given.token, given.name, len(given.values), reporter):
        return None
    try:
        values = tuple(_in_range(form, given.token, given.name, value) for value in given.values)
    except SourceError as error:
        reporter.error(error)
        return None
    return Written(form.bound, given.token, given.name, values, is_property=True)


def _advice(attribute: Attribute) -> str:
    if attribute.name == "launch_bounds":
        return "; SYCL spells it [[intel::max_work_group_size(1, 1, N)]]"
    current = [spelling for spelling, form in _ATTRIBUTES.items() if not form.replacement]
    in_other_namespace = [each for each in current if each.endswith(f"::{attribute.name}")]
    if in_other_namespace:
        return f"; did you mean '{in_other_namespace[0]}'?"
    return proposal(attribute.spelling, current)


def _has_right_count(
    form: _Form, token: Token, spelling: str, count: int, reporter: Reporter
) -> bool:
    if count not in form.counts:
        spelled_counts = {
            _ONE: "one argument",
            _THREE: "3 arguments",
            _UP_TO_THREE: "1 to 3 arguments",
        }
        message = f"'{spelling}' takes {spelled_counts[form.counts]}, not {count}"
        if form.counts == _THREE and 0 < count < 3:
            message += "; pad the sizes with 1 on the left"
        reporter.error(SourceError(token, message))
    return count in form.counts


def _in_range(form: _Form, token: Token, spelling: str, value: int) -> int:
    what, allowed = ("count", _COUNT_RANGE) if form.bound in _COUNTS else ("size", _SIZE_RANGE)
    if value not in allowed:
        message = f"'{spelling}' needs a {what} from {allowed[0]} to {allowed[-1]:,}, not {value}"
        raise SourceError(token, message)
    return value


def _first_of_each(candidates: Iterable[Written | None], reporter: Reporter) -> dict[str, Written]:
    firsts: dict[str, Written] = {}
    for later in filter(None, candidates):
        # LLVM takes the product modulo 2^32, and would then fold work-item ids to wrong constants.
        if prod(later.values) not in _COUNT_RANGE:
            message = f"'{later}' is {prod(later.values):,} work-items, which 32 bits cannot count"
            reporter.error(SourceError(later.token, message))
            continue
        first = firsts.setdefault(later.bound, later)
        if first.values == later.values:
            continue
        message = f"'{later}' conflicts with the earlier '{first}'"
        notes = [(first.token, "the earlier one is here")]
        if later.bound == "reqd_work_group_size" or later.is_property:
            reporter.error(SourceError(later.token, message, notes))
        else:
            reporter.warn("ignored-attributes", later.token, f"{message}, and is ignored", notes)
    return firsts


def _merge(
    attributes: dict[str, Written], properties: dict[str, Written], reporter: Reporter
) -> dict[str, Written]:
    """An attribute wins against a property."""
    for bound, attribute in attributes.items():
        twin = properties.get(bound)
        if twin and twin.sizes != attribute.sizes:
            message = f"the property '{twin}' conflicts with '{attribute}', and is ignored"
            notes = [(attribute.token, "the attribute is here")]
            reporter.warn("ignored-attributes", twin.token, message, notes)
        elif properties and bound in _HAVE_PROPERTY_TWINS:
            message = (
                f"the kernel has both the attribute '{attribute.spelling}' and kernel properties;"
                " where they conflict, the properties are ignored"
            )
            reporter.warn("ignored-attributes", attribute.token, message)
    return properties | attributes
