"""Lists the macros and template arguments that `tune` tries, and hands them to its functions."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from ..core.description import Sizes
from ..errors import OptionError

Settings = Mapping[str, Any]


def listed(values: Any, what: str) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable) or not (found := list(values)):
        raise OptionError(f"{what} is a list of at least one candidate, not {values!r}")
    return found


def combinations(sweep: Any) -> list[Settings]:
    """Without a sweep there is one, which sets nothing."""
    if sweep is None:
        return [{}]
    if isinstance(sweep, Mapping):
        values = [listed(each, f"sweep[{name!r}]") for name, each in sweep.items()]
        sweep = [dict(zip(sweep, each, strict=True)) for each in product(*values)]
    found = listed(sweep, "sweep")
    for each in found:
        if not isinstance(each, Mapping) or not all(isinstance(name, str) for name in each):
            raise OptionError(f"sweep is like {{'N': [4, 8]}} or [{{'N': 4}}], and has {each!r}")
        if each.keys() != found[0].keys():
            raise OptionError(f"sweep's {each!r} has other names than its {found[0]!r}")
    return found


def value_for(given: Any, local_size: Sizes | None, settings: Settings) -> Any:
    """A function gets the settings that it names, after the local size if it has room for that."""
    if not callable(given):
        return given
    if not settings:
        return given() if local_size is None else given(local_size)
    parameters = inspect.signature(given).parameters
    takes_all = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    named = {name: value for name, value in settings.items() if takes_all or name in parameters}
    leading = [local_size] * (local_size is not None and takes_local_size(given, settings))
    return given(*leading, **named)


def takes_local_size(given: Any, settings: Settings) -> bool:
    if not callable(given) or not settings:
        return callable(given)
    first = next(iter(inspect.signature(given).parameters.values()), None)
    return first is not None and first.kind < first.KEYWORD_ONLY and first.name not in settings
