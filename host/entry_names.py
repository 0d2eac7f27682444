"""Names another compiler's kernels by their symbols, in the way that we name ours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from ..core.host_answers import Named, spelled
from .mangling import Dialect, UnreadableSymbol, read_symbol

_CLANG = Dialect(is_gnu=False, counts_variables=True)
_TYPE_NAME = "_ZTS"  # DPC++ gives a kernel the symbol of its name tag's `typeid().name()`


def entry_names(symbols: Iterable[str]) -> dict[str, str]:
    """A name for each symbol, such as `scale<float>`, and no name twice.

    Namespaces are added only to tell two apart. What is still alike keeps its symbol.
    """
    choices = {symbol: [*_spellings(symbol), symbol] for symbol in symbols}
    uses = Counter(name for names in choices.values() for name in set(names))
    return {
        symbol: next((name for name in names if uses[name] == 1), symbol)
        for symbol, names in choices.items()
    }


def entry_of(symbol: str) -> Named | None:
    """The function or the class that a kernel is named after. None if the symbol is unreadable."""
    try:
        if not symbol.startswith(_TYPE_NAME):
            return read_symbol(symbol, _CLANG)
        # A type is read as the parameter of a made-up function.
        parameters = read_symbol(f"_Z1f{symbol.removeprefix(_TYPE_NAME)}", _CLANG).parameters
    except (UnreadableSymbol, UnicodeError, RecursionError):
        return None
    named = parameters[0] if parameters and len(parameters) == 1 else None
    while isinstance(named, Named) and _is_of_a_lambda(named):  # it is named after its function
        named = named.outer
    return named if isinstance(named, Named) else None


def _is_of_a_lambda(named: Named) -> bool:
    return named.kind == "closure" or bool(named.outer and named.outer.kind == "closure")


def _spellings(symbol: str) -> Iterator[str]:
    """From the shortest to the one with all namespaces."""
    named, name = entry_of(symbol), ""
    while named:
        if named.name and not _is_of_a_lambda(named):
            yield (name := spelled(named) + f"::{name}" * bool(name))
        named = named.outer
