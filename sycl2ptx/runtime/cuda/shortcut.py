"""Repeats a launch on CuPy's or PyTorch's arrays, in about the time that the driver call takes.

A shortcut is made from one launch that passed every check, called the example. It accepts arguments
of the same types, and arrays that differ from the example's only in their address. For anything
else it returns False, and the general path takes over.

Its code is generated, as a dataclass's is, because a loop over the parameters would double the
cost. No text from the user goes into that code.
"""

from __future__ import annotations

import struct
from collections.abc import Hashable, Mapping
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from ...core.description import Layout
from ...errors import LaunchError
from ..arguments.binder import Arguments
from ..arguments.elements import has_pointer
from ..arguments.frame import ArrayUse, Frame, Local
from ..arguments.libraries import Library, library_of
from ..autograd import note_write
from ..backend import Shortcut
from .driver import DriverError, pointer
from .plan import Parameters, Plan
from .stream import LEGACY_STREAM

# An entry is the arrays' addresses, then the arrays. For saxpy the blanks are filled like this:
#   fetch     v0 = args[key0]; v1 = args[key1]; v2 = args[key2]
#   guards    type(v0) is type0
#   arrays    v1, v2
#   changed   entry[2] is not v1 or entry[3] is not v2
#   recalled  held.get((token, id(v1), id(v2), )) or
#   write     pack(data, 0, v0, entry[0], entry[1])
_TEMPLATE = """
def shortcut(args):
    if type(args) is not container or len(args) != {count}:
        return False
    try:
        {fetch}
        if not ({guards} and current_context()[1] == context):
            return False
        vacancy.pop()  # cheaper than a lock; a second thread takes the general path
    except LookupError:
        return False
    try:
        entry = held.get(token)
        if entry is None or {changed}:
            entry = {recalled}admit({arrays})
            if entry is None:
                return False
        try:
            {write}
        except unfit:
            return False
        {prologue}
        if status := launch(config, function, pointers, None):
            raise driver.error("cuLaunchKernelEx", status)
        {epilogue}
        if token not in held:  # another thread has ended the batch meanwhile
            admit({arrays})
        return True
    except DriverError as error:
        raise plan.failure(error) from None
    finally:
        vacancy.append(None)
"""


class _Example(NamedTuple):
    kind: type
    library: Library
    traits: Hashable
    alignment: int


class _Admission:
    """Checks that arrays are like the example's, and has the stream keep them alive."""

    def __init__(self, plan: Plan) -> None:
        self.token = object()  # the key of the latest entry among what the stream holds
        self.can_move = False
        self._examples: list[_Example] = []
        self._sizes: list[int] = []
        self._function, self._stream = plan.function, plan.stream
        self._ordinal = plan.stream.device.ordinal

    def add(self, example: _Example, size: int) -> None:
        self._examples.append(example)
        self._sizes.append(size)
        self.can_move |= example.library.can_move

    def admit(self, *arrays: Any) -> tuple[Any, ...] | None:
        stream, addresses = self._stream, []
        for array, (kind, library, expected, alignment) in zip(arrays, self._examples, strict=True):
            if type(array) is not kind:
                return None
            address, ordinal, traits = library.inspect(array)
            if traits != expected or ordinal != self._ordinal or not address or address % alignment:
                return None
            addresses.append(address)
        entry = (*addresses, *arrays, self._function)
        # An id stands for its array for as long as the entry keeps that array alive.
        key = (self.token, *map(id, arrays))
        with stream.lock:
            if key not in stream.held:
                sizes = dict(zip(addresses, self._sizes, strict=True))
                stream.hold(self._function.name, key, entry, sizes)
            stream.held[self.token] = entry
        return entry

    def follow(self, other: int) -> None:
        with self._stream.lock:
            self._stream.follow(other)

    def lead(self, other: int) -> None:
        with self._stream.lock:
            self._stream.lead(other)


def shortcut_for(plan: Plan, args: Arguments, frame: Frame) -> Shortcut | None:
    """Builds a shortcut, if each array is CuPy's or PyTorch's, on this GPU and not in a struct."""
    if plan.config is None or not plan.stream.device.driver.launch_directly:
        return None
    writer = _Writer(plan, frame)
    for index, parameter in enumerate(plan.binder.parameters):
        key = parameter.name if isinstance(args, Mapping) else index
        is_given = not isinstance(args, Mapping) or key in args
        if is_given and not writer.add(index, key, args[key]):  # type: ignore[index]
            return None
    return writer.finish(type(args))


class _Writer:
    """Generates the code of a shortcut, one argument at a time."""

    def __init__(self, plan: Plan, frame: Frame) -> None:
        self._plan, self._frame = plan, frame
        self._admission = _Admission(plan)
        self._libraries: dict[Library, None] = {}
        self._names: dict[str, Any] = {}  # the generated function's globals
        self._fetch: list[str] = []
        self._guards: list[str] = []
        self._arrays: list[str] = []
        self._fields: list[tuple[int, str, str]] = []  # offset, `struct` code and expression
        self._afterwards: list[str] = []  # statements that write what `struct` cannot
        self._writes: list[str] = []  # statements that tell autograd

    def add(self, index: int, key: str | int, value: Any) -> bool:
        """Adds the code for one argument. Returns False if a shortcut cannot handle it.

        Bytes of the parameters that no field overwrites keep their values from the example.
        """
        binder, name = self._plan.binder, f"v{index}"
        parameter, slot = binder.parameters[index], binder.slots[index]
        layout = parameter.layout
        self._fetch.append(f"{name} = args[{self._named('key', key)}]")
        if value is None:
            self._guards.append(f"{name} is None")
        elif layout.kind in ("pointer", "accessor"):
            use = next(use for use in self._frame.arrays if use.offset == slot.start)
            return self._add_array(name, value, use, layout)
        elif type(value) is Local:
            self._guards.append(f"type({name}) is {self._named('type', Local)}")
            self._guards.append(f"{name}.shape == {self._named('shape', value.shape)}")
        elif has_pointer(layout):
            return False
        elif parameter.name not in binder.constants and (code := _code_for(layout, value)):
            self._guards.append(f"type({name}) is {self._named('type', type(value))}")
            if isinstance(value, np.floating):
                self._guards.append(f"{name} == {name}")  # `struct` may change a NaN's bits
            self._fields.append((slot.start, code, name))
        else:
            blank = self._named("blank", bytes(layout.size))
            self._fields.append((slot.start, f"{layout.size}s", blank))
            self._afterwards.append(f"{self._named('write', binder.writers[index])}({name}, frame)")
        return True

    def _add_array(self, name: str, value: Any, use: ArrayUse, layout: Layout) -> bool:
        if not (library := library_of(value)) or not use.array.is_on_gpu or not use.array.size:
            return False
        address, ordinal, traits = library.inspect(value)
        if (address, ordinal) != (use.array.address, self._plan.stream.device.ordinal):
            return False
        if layout.kind == "accessor" and not library.can_move:  # it can still be reshaped
            self._guards.append(f"type({name}) is {self._named('type', type(value))}")
            self._guards.append(f"{name}.shape == {self._named('shape', value.shape)}")
        self._fields.append((use.offset, "Q", f"entry[{len(self._arrays)}]"))
        self._arrays.append(name)
        if any(each is use for each in self._frame.written_tensors):
            names = self._named("name", use.name), self._named("name", self._plan.function.name)
            self._writes.append(f"note_write({name}, {', '.join(names)})")
        self._libraries[library] = None
        self._admission.add(_Example(type(value), library, traits, use.alignment), use.array.size)
        return True

    def finish(self, container: type) -> Shortcut:
        plan, stream, device = self._plan, self._plan.stream, self._plan.stream.device
        admission, parameters = self._admission, Parameters(plan.binder)
        places = enumerate(self._arrays, start=len(self._arrays))
        changed = " or ".join(f"entry[{place}] is not {name}" for place, name in places)
        ids = "".join(f"id({name}), " for name in self._arrays)
        prologue = self._writes + [
            f"if (current{n} := {self._named('stream', each.current_stream)}({device.ordinal}) or "
            f"{LEGACY_STREAM}) != queue_stream: follow(current{n})"
            for n, each in enumerate(self._libraries)
        ]
        epilogue = [
            f"if current{n} != queue_stream: lead(current{n})" for n in range(len(self._libraries))
        ]
        for offset, value in self._frame.resets:
            prologue.append(f"plan.reset(data, {offset}, {self._named('identity', value)})")
        code, operands = self._packing()
        text = _TEMPLATE.format(
            count=len(self._fetch),
            fetch="; ".join(self._fetch) or "pass",
            guards=" and ".join(self._guards) or "True",
            arrays=", ".join(self._arrays),
            changed="True" if admission.can_move else changed or "False",
            recalled="" if admission.can_move else f"held.get((token, {ids})) or ",
            write="; ".join([f"pack(data, 0, {', '.join(operands)})", *self._afterwards]),
            prologue="\n        ".join(prologue),
            epilogue="\n        ".join(epilogue),
        )
        frame = Frame(b"", 0, stream.number)
        frame.data = parameters.data
        self._names.update(
            DriverError=DriverError,
            admit=admission.admit,
            config=pointer(plan.config.getPtr()),
            container=container,
            context=device.context,
            current_context=device.driver.api.cuCtxGetCurrent,
            data=parameters.data,
            driver=device.driver,
            follow=admission.follow,
            frame=frame,
            function=pointer(int(plan.function.handle)),
            held=stream.held,
            launch=device.driver.launch_directly,
            lead=admission.lead,
            note_write=note_write,
            queue_stream=stream.number,
            pack=struct.Struct(code).pack_into,
            parameters=parameters,
            plan=plan,
            pointers=pointer(parameters.pointers),
            token=admission.token,
            unfit=(struct.error, OverflowError, LaunchError),
            vacancy=[None],
        )
        # A copy, since the interpreter tunes a code object to one set of globals.
        return FunctionType(_compiled(text).replace(), self._names)

    def _packing(self) -> tuple[str, list[str]]:
        """Returns one `struct` format for all the parameters, and its operands."""
        data, code, operands = self._frame.data, "=", []
        for offset, field, operand in [*self._fields, (len(data), "", "")]:
            fixed = bytes(data[struct.calcsize(code) : offset])
            code += f"{len(fixed)}{'s' if any(fixed) else 'x'}{field}"
            operands += [self._named("fixed", fixed)] if any(fixed) else []
            operands += [operand] if field else []
        return code, operands

    def _named(self, stem: str, value: object) -> str:
        self._names[name := f"{stem}{len(self._names)}"] = value
        return name


def _code_for(layout: Layout, value: object) -> str | None:
    """Returns `struct`'s code for a scalar, if that accepts the same values as our encoder."""
    if layout.kind != "scalar":
        return None
    dtype, kind = np.dtype(layout.dtype), type(value)
    if dtype.kind == "f" and kind in (float, int, np.float64, np.float32):
        return {2: "e", 4: "f", 8: "d"}[dtype.itemsize]
    if dtype.kind in "iu" and (kind is int or isinstance(value, np.integer)):
        code = {1: "b", 2: "h", 4: "i", 8: "q"}[dtype.itemsize]
        return code.upper() if dtype.kind == "u" else code
    return "?" if dtype.kind == "b" and kind is bool else None


@lru_cache(maxsize=256)
def _compiled(text: str) -> CodeType:
    names: dict[str, Any] = {}
    exec(compile(text, "<sycl2ptx shortcut>", "exec"), names)
    code: CodeType = names["shortcut"].__code__
    return code
