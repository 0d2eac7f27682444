"""The answers of `__has_builtin` and its kin."""

from __future__ import annotations

from collections.abc import Container

from ...syntax.keywords import KEYWORDS

FEATURE_QUERIES = frozenset(
    """__has_cpp_attribute __has_attribute __has_builtin __has_constexpr_builtin __has_feature
    __has_extension __has_warning __has_declspec_attribute __is_identifier
    __building_module""".split()
)

_STANDARD_ATTRIBUTES = {
    "assume": 202207,
    "carries_dependency": 200809,
    "deprecated": 201309,
    "fallthrough": 201603,
    "likely": 201803,
    "maybe_unused": 201603,
    "no_unique_address": 201803,
    "nodiscard": 201907,
    "noreturn": 200809,
    "unlikely": 201803,
}
# To deny one of these would give a type another layout than the host's compiler gives it.
_OF_LAYOUT = ("ext_vector_type", "may_alias", "mode", "vector_size")
_MACRO_OF_FEATURE = {"cxx_exceptions": "__EXCEPTIONS", "cxx_rtti": "__GXX_RTTI"}


def answer(query: str, operand: str, macros: Container[str]) -> int:
    if query.endswith("builtin"):
        return _is_builtin(operand)
    if query in ("__has_cpp_attribute", "__has_attribute"):
        return _attribute_version(operand.replace(" ", ""), query == "__has_attribute")
    if query in ("__has_feature", "__has_extension"):
        if (feature := operand.strip("_")) in _MACRO_OF_FEATURE:
            return _MACRO_OF_FEATURE[feature] in macros
        return feature.startswith("cxx_") or _is_builtin(f"__{feature}")
    return query == "__is_identifier" and operand not in KEYWORDS


def _attribute_version(spelling: str, is_gnu: bool) -> int:
    from ...kernels.reading.attributes import is_known_attribute

    name = spelling.removeprefix("gnu::").removeprefix("clang::").strip("_")
    if "::" not in spelling and not is_gnu:
        return _STANDARD_ATTRIBUTES.get(name, 0)
    return name in _OF_LAYOUT or is_known_attribute(spelling)


def _is_builtin(name: str) -> bool:
    from ...check.expression import builtins, traits
    from ...library import loader

    is_in_library = name.startswith("__") and name in loader.index()["files"][""]
    is_macro = name == "__builtin_constant_p"
    return is_in_library or is_macro or name in builtins.BUILTINS or name in traits.TAKING_TYPES
