"""Keeps a program's source, to compile it again with other macros or for a template's instance.

The files' texts are those that were first read. Headers are read again.
"""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any, Generic

from ..bounds.resolution import resolve
from ..compiling import pipeline
from ..compiling.compiled import AnyKernel, Origin, recipe
from ..compiling.translation import Translation
from ..core.description import LaunchingTemplate
from ..core.diagnostics import Diagnostic, has_errors, proposal
from ..errors import CompileError, OptionError
from ..frontend.preprocess.inclusion.file_system import Snapshot
from ..frontend.source import Source
from ..options import InstanceOptions, Options, SharedOptions
from ..support import faults

Spelled = Mapping[str, str]  # macros or template parameters, with their values in C++

_MAX_REMEMBERED = 256
_REDEFINED = "macro-redefined"


def kernels_of(
    kind: type[AnyKernel], translation: Translation, options: Options, folder: str
) -> tuple[dict[str, AnyKernel], list[Diagnostic]]:
    """Returns the kernels with their final bounds, and all diagnostics."""
    resolved, diagnostics = resolve(translation, options)
    kernels = {}
    for (as_written, lowered), (description, origins) in zip(
        translation.kernels, resolved, strict=True
    ):
        kernel = kernels[description.name] = kind(description, lowered, options)
        kernel.author_bounds, kernel.origins = as_written.bounds, origins
        if translation.tests_architecture:
            kernel.tests_architecture = True
        if translation.tests_for_gpu:
            disk = Snapshot(translation.answers, folder)
            kernel._origin = Origin(translation.texts, disk, kernel.bounds, translation.names)
    return kernels, [*translation.diagnostics, *diagnostics]


def current_folder() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:  # it has been deleted, and holds no header
        return ""


class Sources(Generic[AnyKernel]):
    """Each result is remembered, so the same request gives the same objects."""

    def __init__(
        self,
        kind: type[AnyKernel],
        files: Sequence[Source],
        translation: Translation,
        options: Options,
    ) -> None:
        self.templates = translation.templates
        self._kind, self._options = kind, options
        self._texts = [(each.name, each.written) for each in files]
        self._headers, self._folder = translation.files, current_folder()
        self._words: set[str] | None = None
        self._compiled: dict[object, tuple[dict[str, AnyKernel], Sequence[LaunchingTemplate]]] = {}

    def require_mention(self, macro: str, parameters: Sequence[str]) -> None:
        """A misspelt name would define a macro that changes nothing."""
        if self._words is None:
            texts = [text for _, text in self._texts]
            paths = (os.path.join(self._folder, header) for header in self._headers)
            for path in filter(os.path.isfile, paths):  # a pipe can be read only once
                with suppress(OSError), open(path, errors="replace") as file:
                    texts.append(file.read())
            self._words = {word for text in texts for word in re.findall(r"\w+", text)}
        if macro not in self._words:
            hint = proposal(macro, parameters) or proposal(macro, self._words)
            raise OptionError(f"the source has no macro or template parameter '{macro}'{hint}")

    def with_macros(
        self, stem: str, macros: Spelled
    ) -> tuple[dict[str, AnyKernel], Sequence[LaunchingTemplate]]:
        """The file's own kernels whose names start so, and its templates."""
        return self._compile(macros, SharedOptions, kernels=f"{glob.escape(stem)}*")

    def instance(
        self, template: LaunchingTemplate, arguments: Spelled, macros: Spelled
    ) -> dict[str, AnyKernel]:
        """The kernels that one instance launches."""
        name = spelled_instance(template, arguments)
        return self._compile(macros, InstanceOptions, kernels="*", instantiate=name)[0]

    def _compile(
        self, macros: Spelled, kind: type[Options], **changes: str
    ) -> tuple[dict[str, AnyKernel], Sequence[LaunchingTemplate]]:
        key = frozenset(macros.items()), *changes.items()
        if found := self._compiled.get(key):
            return found
        options = self._options_with(macros, kind, changes)
        files = [Source(*each) for each in self._texts]
        with faults.as_internal_errors(lambda: recipe([each.name for each in files], options)):
            translation = pipeline.translate(files, options, Snapshot((), self._folder))
            translation = translation.seen_from(self._folder)
            kernels, diagnostics = kernels_of(self._kind, translation, options, self._folder)
        _refuse_redefinition(macros, diagnostics)
        if has_errors(diagnostics):
            if macros:
                note = f"while compiling with {', '.join(f'-D{a}={b}' for a, b in macros.items())}"
                diagnostics.append(Diagnostic("note", note, files[0].name))
            raise CompileError(diagnostics)
        if len(self._compiled) >= _MAX_REMEMBERED:
            self._compiled.clear()
        return self._compiled.setdefault(key, (kernels, translation.templates))

    def _options_with(self, macros: Spelled, kind: type[Options], changes: Spelled) -> Options:
        first = self._options
        values: dict[str, Any] = {each.name: getattr(first, each.name) for each in fields(first)}
        kept = [each for each in first.defines if each.partition("=")[0] not in macros]
        values.update(
            changes,
            defines=[*kept, *(f"{name}={value}" for name, value in macros.items())],
            undefines=[name for name in first.undefines if name not in macros],
            disabled_warnings=[name for name in first.disabled_warnings if name != _REDEFINED],
            warnings_are_errors=False,
            error_warnings=(),
            # The cache looks for an entry's headers from the current folder.
            cache=first.cache and self._folder == current_folder(),
        )
        first.share_files_with(options := kind(**values))
        return options

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_compiled": {}, "_words": None}


def spelled_instance(template: LaunchingTemplate, arguments: Spelled) -> str:
    """A parameter without an argument takes its default."""
    values: list[str] = []
    known: dict[str, str] = {}
    for name, _, default in template.parameters:
        if name not in arguments and not default:
            raise OptionError(f"'{template.name}' needs a value for its parameter '{name}'")
        values.append(arguments.get(name) or " ".join(known.get(word, word) for word in default))
        known[name] = values[-1]
    # Only a default before a given argument is written out: its names may not be visible here.
    given = [n for n, each in enumerate(template.parameters, 1) if each.name in arguments]
    return f"{template.name}<{', '.join(values[: max(given, default=0)])}>"


def _refuse_redefinition(macros: Spelled, diagnostics: Sequence[Diagnostic]) -> None:
    for each in (each for each in diagnostics if each.flag == _REDEFINED):
        for name in (name for name in macros if f"'{name}'" in each.message):
            raise OptionError(
                f"{each.file}:{each.line} defines '{name}' whatever it is given; put that line "
                f"between '#ifndef {name}' and '#endif'"
            )
