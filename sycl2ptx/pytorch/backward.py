"""Gives an operator its gradient. The backward function becomes a second operator, so that
`torch.compile` can put its launches into a graph too.
"""

from __future__ import annotations

import inspect
from typing import Any, get_args, get_origin, get_type_hints

import torch

from ..core.diagnostics import proposal
from ..errors import LaunchError, OptionError
from .registration import Function, register, tensors_in

_OUTPUT = "output"
_TENSORS = (torch.Tensor, torch.Tensor | None)
# An operator cannot return None, so an empty tensor of a type that no gradient has stands for it.
_NO_GRADIENT = torch.bool


class Backward:
    def __init__(self, name: str, forward: Function, function: Function) -> None:
        self._name, self._function = name, function
        self._types = types = get_type_hints(forward)
        result = types.pop("return", None)
        self._returns_tuple = get_origin(result) is tuple
        results = get_args(result) if self._returns_tuple else (result,)
        if set(results) != {torch.Tensor} or any(map(_lists_tensors, types.values())):
            raise OptionError(
                f"to have a backward function, '{name}' must return a Tensor or a tuple of them, "
                "and take no list of tensors"
            )
        self._inputs = list(inspect.signature(forward).parameters)
        self._tensor_inputs = [each for each in self._inputs if types.get(each) in _TENSORS]

        taken = list(inspect.signature(function).parameters)
        self._count, self._saved = len(results), taken[len(results) :]
        if len(taken) < self._count:
            raise OptionError(f"the backward function of '{name}' needs a gradient for each result")
        known = [*self._inputs, _OUTPUT]
        for each in (each for each in self._saved if each not in known):
            hint = proposal(each, known) or f"; it may take {', '.join(known)}"
            raise OptionError(f"the backward function of '{name}' cannot be given '{each}'{hint}")
        types.setdefault(_OUTPUT, list[torch.Tensor] if self._returns_tuple else torch.Tensor)

    def attach_to(self, operator: Any) -> None:
        def run(*arguments: Any) -> Any:
            return self._run(*arguments)

        types = {f"_gradient{number}": torch.Tensor for number in range(self._count)}
        types |= {name: self._types[name] for name in self._saved}
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        vars(run)["__signature__"] = inspect.Signature(
            [inspect.Parameter(name, kind, annotation=each) for name, each in types.items()],
            return_annotation=list[torch.Tensor],
        )
        self._operator = register(f"{self._name}_backward", run, ())
        operator.register_autograd(self._differentiate, setup_context=self._save)

    def _save(self, ctx: Any, inputs: Any, output: Any, keyword_only_inputs: Any = ()) -> None:
        """Keeps only what the function asks for. Autograd watches the tensors for changes."""
        values = {_OUTPUT: output, **dict(zip(self._inputs, inputs, strict=False))}
        values.update(keyword_only_inputs)
        tensors: list[Any] = []
        ctx.places, ctx.others = {}, {}
        for name in self._saved:
            if self._types[name] in _TENSORS:
                ctx.places[name] = len(tensors)
                tensors.append(values[name])
            elif _lists_tensors(self._types[name]):
                ctx.places[name] = slice(len(tensors), len(tensors) + self._count)
                tensors += values[name]
            else:
                ctx.others[name] = values[name]
        ctx.save_for_backward(*tensors)

    def _differentiate(self, ctx: Any, *gradients: Any) -> tuple[Any, ...]:
        tensors = list(ctx.saved_tensors)
        values = ctx.others | {name: tensors[place] for name, place in ctx.places.items()}
        results = self._operator(*gradients, *(values[name] for name in self._saved))
        found = {
            name: each
            for name, each in zip(self._tensor_inputs, results, strict=True)
            if each.dtype != _NO_GRADIENT
        }
        needs = dict(zip(self._inputs, ctx.needs_input_grad, strict=False))
        for name in (name for name in needs if needs[name] and name not in found):
            raise LaunchError(
                f"'{name}' requires a gradient, and the backward function of '{self._name}' gives "
                "None for it"
            )
        return tuple(found[name] if needs[name] else None for name in needs)

    def _run(self, *arguments: Any) -> list[Any]:
        # Autograd passes expanded and transposed views, which the caller has no say in.
        gradients = [each.contiguous() for each in arguments[: self._count]]
        saved = dict(zip(self._saved, arguments[self._count :], strict=True))
        returned = self._function(*gradients, **saved)
        given = list(returned) if isinstance(returned, tuple | list) else [returned]
        if len(given) != len(self._tensor_inputs):
            raise LaunchError(
                f"the backward function of '{self._name}' must return a gradient or None for each "
                f"of {', '.join(self._tensor_inputs)}, and it returned {len(given)}"
            )
        # No result of an operator may share its memory with an argument or with another result.
        taken = [each.untyped_storage() for argument in arguments for each in tensors_in(argument)]
        results = []
        for each in given:
            if each is None:
                each = gradients[0].new_empty(0, dtype=_NO_GRADIENT)
            elif any(each.untyped_storage() is storage for storage in taken):
                each = each.clone()
            results.append(each)
            taken.append(each.untyped_storage())
        return results


def _lists_tensors(type_: Any) -> bool:
    return type_ not in _TENSORS and any(
        each in _TENSORS or _lists_tensors(each) for each in get_args(type_)
    )
